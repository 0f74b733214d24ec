"""Pages of other people's that show the explorer."""

import html
import json

from support import ROOT

PAGE = (ROOT / "bundle" / "quantik.html").read_text("utf-8")
_SIZE = 'width="1100" height="680"'


def frame_of(address, attributes=""):
    return f'<iframe {_SIZE} src="{address}" {attributes}></iframe>'


def frame_with_the_text(attributes=""):
    return f'<meta charset="utf-8"><iframe {_SIZE} srcdoc="{html.escape(PAGE)}" {attributes}></iframe>'


def _with_a_foreign_base():
    """As a string in a script. Viewers add a base, so that a page's relative links lead to its own folder."""
    page = PAGE.replace("<head>", '<head><base href="http://127.0.0.1:9/files/quantik.html">', 1)
    return json.dumps(page).replace("<", r"\u003c")


def notebook_viewer():
    """JupyterLab shows a trusted HTML file like this."""
    return f"""<iframe {_SIZE} sandbox="allow-scripts"></iframe><script>
        const blob = new Blob([{_with_a_foreign_base()}], {{ type: "text/html" }});
        document.querySelector("iframe").src = URL.createObjectURL(blob);
    </script>"""


def preview_site():
    """A site such as htmlpreview writes the page over its own document."""
    return f"""<script>onload = () => setTimeout(() => {{
        document.open();
        document.write({_with_a_foreign_base()});
        document.close();
    }})</script>"""
