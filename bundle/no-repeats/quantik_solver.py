# quantik-tablebase: perfect play for the board game Quantik, under the no-repeats rules.
# Quantik is published by Gigamic, and this project is independent.
#
# MIT License
#
# Copyright (c) the quantik-tablebase contributors
#
# Permission is hereby granted, free of charge, to any person obtaining a copy
# of this software and associated documentation files (the "Software"), to deal
# in the Software without restriction, including without limitation the rights
# to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
# copies of the Software, and to permit persons to whom the Software is
# furnished to do so, subject to the following conditions:
#
# The above copyright notice and this permission notice shall be included in all
# copies or substantial portions of the Software.
#
# THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
# IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
# FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
# AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
# LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
# OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
# SOFTWARE.
"""Perfect play for the board game Quantik, in one file. It needs only Python 3.9 or newer.

    grid = [[None] * 4 for _ in range(4)]
    grid[0][0] = ("black", 0)
    best_move(grid, "white")  # Move(shape=1, row=0, column=1, outcome="win", plies=9), or an equal move

A grid is 4 rows of 4 cells, or 16 cells. A cell is None or (player, shape). The players are any two labels,
and a shape is 0-3 or "A"-"D". `plies` counts single moves to the end of the game with perfect play.

This file follows the porting specification of quantik-tablebase step by step, so it is also a model port.
"""

from __future__ import annotations

import binascii
import random
import struct
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple, get_args

__all__ = ["Engine", "Evaluation", "Move", "best_move", "engines", "evaluate", "rank_moves", "rules"]


class Move(NamedTuple):
    """`outcome` is "win" or "loss" for the player who makes the move, and `plies` counts the move itself."""

    shape: int
    row: int
    column: int
    outcome: str
    plies: int


class Evaluation(NamedTuple):
    """How a game stands for the player to move. An opponent with no piece on the grid is called None."""

    status: str  # This is "ongoing", "zone_completed" or "no_legal_move".
    outcome: str
    plies: int
    winner: Any  # This player has won, or wins with perfect play.
    zones: list[list[int]]  # Each completed zone is a list of cells, numbered 4 * row + column.
    remaining: list[tuple[Any, int]]  # Each unplayed piece is (player, shape).


Engine = Literal["elo-400", "elo-500", "elo-600", "elo-700", "elo-800", "elo-900", "elo-1000", "elo-1100", "elo-1200", "elo-1300", "elo-1400", "elo-1500", "elo-1600", "elo-1700", "elo-1800", "elo-1900", "elo-2000", "elo-2100", "elo-2200", "elo-2300", "elo-2400", "elo-2500", "perfect"]

engines: tuple[Engine, ...] = get_args(Engine)
"""The engines' names, from the weakest to the strongest."""

_SIGHT: dict[str, float] = {"elo-400": 0.0, "elo-500": 0.23, "elo-600": 0.52, "elo-700": 0.89, "elo-800": 1.37, "elo-900": 1.72, "elo-1000": 1.98, "elo-1100": 2.36, "elo-1200": 2.85, "elo-1300": 3.39, "elo-1400": 3.8, "elo-1500": 4.23, "elo-1600": 4.69, "elo-1700": 5.21, "elo-1800": 5.62, "elo-1900": 6.0, "elo-2000": 6.46, "elo-2100": 7.0, "elo-2200": 7.45, "elo-2300": 7.87, "elo-2400": 8.29, "elo-2500": 8.7}
_DATA = binascii.a2b_base64("UU5USwIAAAABAAAACBoAAGA+ByDXcYp3IDUGAYxgcD0gJ1ZgQGOUY2dQzgAOYC6mcFpYD4D1BwULNbZgCNgB6XzDDEXQB3izwCCwDzMDvk4Q1QASZWqgrFpZB1UeNnSwGAAMBlWxhvDkDoJmaM1Q/IhtADAJwyjHBwYIfgtQuTReXXHw8AACXndH/dB132VAAAN/A5xeQN0X1E4NPgA1AGlAtIBgcF1DBWO0jBB9twb8ENMw8HArUGVs8MHgNwYpYG3aMRJVYMDwAgAMjwEfcEZoVVFAZQsKztSXIXOHQhADC9NeMhshNLiJJWkJJ44J5HUukACDZuBMEECslC4N0GPQJgEVbjUB5DQXMwQHAnhQgDF1ptJQUABBXggD8jHRIb5aZ2FTtQQgNg9gFNSleQCHB8AwQxe0UwfwsBfA50IOxyI0QwZw4J/dkIZiACcBBFlvtgMMIDlyTbDNZEBk4FoAhmDHByBU8fXw2oJA9V5jlQAgASaQExoQAAHQAio1WQy0EBRTYwUPJFkFcGgLAABPAxZHQDArbKB11aY1Vl3pVEV0AwQTZoBgcGAgJwlgWhhKMxuRBwIEnTEA0HViLnKAUDVp4eMdLeDBEDaDWjB6YsEtzFc1xuKbJQNgMnB+VbBIBacAKGASI3AV8PhuDQXjOTBr5YJ7jgYFtj5GMALT+wIrGwP6Bw1Gw2ALoAgGtAvggQRy4GFY4jDQOwTnFZMBKIlQ4BEgANF1MDHgCigT7BcAQF5jU2UBYKAAizUQKGXkDCVQ5gBoZgBgWwDgISUxPMUDDA0CoCB5NQATNgUwgMC2+wFeXcdQa0cDifAB2g4Vmc1VotTKAJ0ABPmzcK8BcN6QBHCEZFLmMIR7UAAFMQArUKkp+3NAJbgODZajB7G9BgBZBlgm4gXQFvv/SdFTY0BsaQVXUNRW0LizBARKYYz2SVN1AABQfB2aAmY3gHjWdTjgtDdQCGUABnWvTDB0KAsIEgQABtcDA6BvNddQAOZGDI1frCAABmAFAnsNAfAgMBFwwEAVBgcDDGKuOgVzEVlQSgoEi1RgBSYO8jEwB5ALWQsCUA40hWC1BinAdAklxWQwSA8wsGVKgNXDpCQlcAPFB4gOsFBGO45mGPBE5OYAE3JQZg8FEE5gsvuPYAQGcgAQYCzgA9cRDkowXEcLBzBZ4bWJI64zBB85RwELUAhgBWPUe8IRUDcGH1sLQoY4TJHFRkYJfYUkKWIPZAFil3JgBgAGIgUAsA1gZGhgBXEQB2IAsGpqDQhPUHRgeoFT7ClABBzRMGUBENBxaCmhUPkANT5QUMFDwAYEQw8wABAAAcPBygTNBjlI4H5qJgyd9lUfAkUHfNJab0UmQANAa8FwDgABbxm1hvp2gEgABEAEDTUGKQoLTnXbtgY/hXQD2xGncF5tcwVWaLsHAnc29Ase3UBUWhVB2DcPWSZgKVAWk3OddNezZFcDdgHnYIAXYQBGBDQNwJQLOua9CQ4QAT86DEFVAAM28HUGQjZiENNQbwIwBvioUEAHQw8JM2ij6DBsYAOTn1b9qARKkKel4JX8ALLwVIslc14vDArqAmg38gHA8AduAAIS9SFA9RkcVgQgdBaVUAAx4QdQANEwMANeC14MwDAADDCRnvAgKoQP+dCP1Uk0EAUAoDZhQGZKY14Cp8MB+jUAQlBA2wUHDMQEmPsg5kHAkTNkH/8EogAAPB0qBj3xXgrldTYAIHBQcoAo8JoASKOwBXZGbl2gBAALgEACGwBRh3AGNQSADscgCgUA6tAA6DNQRBcDsGleNQZRtACAjXAG0EAF9UdwV/cF1KsbAAo9kENQIGAFQ2QA4PNHWZ8BmjDjRYHwlMBjOK4qBIACMAcdBWFw8ClpVgXVcA8RAAYCbQgADPagALSkT2sT1WhgBQDANCMx8OBFZmMKVAkARxRtBXKEZnAAUzRp0yb9stAEkgZ2ojHscAg1AkMFFPCADmBGU2ACUhYAcCsGxmBgIQEGIBsY82AEAQ9uX0AMhoPw4Vm40ABaoBw40GAEFyN+klpQHs2Ac2LTCMQ+cLQCJZc3FpUlBrCJNzBgvgIhQ/xeCBBQwAwHDtaSBXENCgvwCgmP8QCCIAVKB3hCBx0FcaAnAA1gsNwzQAAMAAvTtAbwAkEwHl/XshCWKA0byABdtytDBtNnIGoARwoJIWQAUAJAgJEUdnoQZ0cFuTCAJg60pOevpTbSlVDOwAUEAPaXE4kCAfAOG1ZYCohaZAoGUA5QsHZDVjWiVgEAaMYNMwPVCjAj02t31VfUQE4CgA0Hc7V8SAZApyfYAPXU+GAJoHs35PRga6twpgWS52MA42BLQFcEENjAVzj2ADkEk/IiGEYK+XQDADJTBggTYDDXBLBQJi5PFPIJMQMJY2AH2wKHAAUXBgAHJIk4IA87cPARV1QF2s4GYHMwZVMGImdlfgytrrCgGhrAAAHTAwNQbyY1nWQDwdXgyiNFcgAOxg7wRgFgcoJhB2VLzQKyIOblUHB1C5N87zvGBr3QrcwCwA81pJBA5gkT+wDGO29my0l6NCCF6hwgW0Iy9QAwcD8FAQAeQlbwOxg1YFgPGM9SPwX1MjQNYGAWDgdKghThAIdXBNCwNFMAFkGX9hYmhnEW2cjaYtDQBAJMUUvF+3XRwHYX7JAzAwCjJ0XQfFQykFbW43Ak9mM+B7AgsfUGb1UAZMRsL+57UALAVRDtMDDMFwDwL3ElAAZ7AAJQAEAP3gE2OAcDxPzjVgMlUQBLaAAB7wAAer4I6AgCxmBsAxtWQrdQNHORUEMAUA2QAqRDSkAKzaQlbrc2MA5JJ003Z6UEw1Dlvw8YbppL0CBoBrAjxD+A+VMiNApgj0ugAGeiU5cAYWTrUBVskC000IoFeHZTB1B5R0dNBE1XBwJHCpcCAMFfgEkDBXx6k4N2YAAGFcLAInacjpAL4LACDDBZKzPw7TEA9SVg1OACdbdR1RAMgwUWTNAyhVEBFec0cpNjCo4VsRa3YWBDAJaeR7dgkBWQOGTYMgGATjdgIwNjGUIABfaGsFAAbMMg6QKbYAgADwCuVZIDhgh3ykQF5jUBMkXFAWF37QkkkEmg9iDaBgjV0AQAZS5HV/oJoGRHHOeGZy1QANN/gGI0PxxQMTBg4CwEAgXjSV43GVQAvgJw5i0IVgNQUAAwfA9XYCQQC5A1VNhSgPAABw5UIOAm51BqFJAZiHUAUxFw0ApgQlhlxAFgBpdg4FgA1nyGkAdcLHA8YOBAaD4DFXBwUWBAVwQGz0AhJ1ABAmBACdJjCQfg8hdxVB/QApN7Z2B+lvzlUCaeBnut0UzKggiX9q8QdQYIcOYAZrCWVWFnGDadYQIUBTHKYDRAcFUI6g4QjjjsTeANAswDAG8MLsYmQobjP6bHOtoGmNOQACAGXBswYhJGciQFBicCoIAGwSkHEAMtlQZ0sQL5D2AlDHV69vpxyEBOOupWcuZZ/wQaBHB28BpQCOZAD4EDMwMDYIUOgDcEwD9ABzJVX5AGMFECUZRh9KOg4As2BgflRY5mq4BmFhGwUwuzELCGxQxQAgMGpV3GRwYHCRcGIGamAK41CwdIHyTq29AeNAYAJ9EHswA6AHAZeUAIYNA4JUd9AhHQAAATB9calIYB9gr0HZZDQQT8FkHVACQBPnalDA7qVC1TcAeTAGRjAOBpuQX2UBCzsPA/BGDeCwDyAEXwoHAGU0oNUHtwBpkVSUAACigAjpDkAk1dyw6gekmjFgpu0wbTaaWALmAGUJJWQDAnj21wwGDzkuBwV/wAdkBz8C8w4QAHzgAHCDkEy+dFgP02o8WX7DYV5mpXNTfzYWMFKxnhWSWGUlG8ANvQZ2YA4gDOAiBIRoMoJTLbkCegwFVQA+FoAnVUMzKkCAglUFAgsFBQCXCFAIQRLwsR3nA8UMhEoDEs4F3CigDsdNHxAXr7QFNQ0RxXR8ZjBeoCSRhnha6kcKbd0EJrr3JfCQliPgkrSuFAdTJJL7cDBAmiQAB+CgJVYG40mFSDzIAAlGMWBgAjNrc0NlOgQjYMJlE/0D8YYBUuAGYFcM9FlUAdAwAJ1fU0MAQGAA4X8mJQ9UYyoFQAgjK2MRtw9LkACWUFfccAZor2A7GiVRACVQ5tcEADqzUwV6BiQkEKCnUVqgdGDPK2AQdUZgDHUNAEVRlvINUHR7oAwAeUBSxFuwqXEC+cArBdcwP3fghKAOCcBSCDoN6rtTAKAAwBEk2MMIWFd1VGoGoyMKAM8ATVC0RlAAQNomUABsGuF6QHV5YhAPaas1GwbMoAH0WedAEBoAUIKmVOf04cJwRUFgFOD1uTdL4fcI3HSAkqUExcEDcJdER1CI12BPWVPGBNAAECKyZuWTWQJgRGALMGFoVNQ5jWIFL+JgMKkHexCpgAd+EAoQPOBiQmadMDZg7O5lYJADIAqEMCYXCiOECO39JzSlAAXFCwow8hXWQCaw1J/X11ayIABgUoB9fDBX6YUDRnRapQDABTBPehVlBQA6FUBEAMMyB6MnawAjnQSHNsNvvNwACnV7AEV3DwBcv2KAU4QGDCLQ4EP9AMIhswxQU71HQHBNAAWkXgCQJwtVSSt1AECgM9XAIADdAFphALk6B3HoDxUDBdmQMKADVWNAAWb1BjdQfENGDA0nDwYCEOi+9Jthp8AgAQDXh/YAM8KvcCNqYlIFmQUEWVEnKCxQcAVgUXWQah9UYAfwIFCb0wm1q0i+AA4bgAAmAKG6VTCTYDJAL+RLVsAM5AEAug8NDgAEDgMJVUDiMwjwDgRgb0oEUyBgJwYWv4YAAEZQV1ARZeXbJbDcAbUiPFRGC/AAA/AXNMBMEmBeRwA3ANalNy4zDlAnISwAMPgAIzIABUw/AE2L4sAFlwUAoKasILe1IKhk3ZBgXLxXYJYFACAMe2AswFXgejpT5QU0VEcPbl25/QCgB2JuJjJC8NlSswJDeAciBUkpE1YBMCQgBJARAGAwHNigWAALhQAG9xAF8QMDs42F4DkLAXQHOKdcFA3zmwAVQGnSAEgEdxVAcEQCSAUACGvErAmu13doOHAADQMAs71HU3BBDTByTzCuDzPwjFnrDQsEB3MG8GBA114QoOwGAlYEBgAMmgAEYbEMYsUwCf2iL+CdZFMgVgCcs8qzBqCG9NgN3P1ZUQhwpgd3VwDQYCKhMAUBWdBCJ7IQ421aAgF+ZwMBZjULlIsAR05EQbhLDqUAzFYjOQADIvCvllAgCrxr1jcFDw0mUTSyQAjgixAXVPC0UFZX15QZQAf2AAAG1Rxf3yIEBXbrUGAGCQgwEAB3ZYVtUDMADgIMF1hRoBfSp8AjpBR499Bj8Kljg9Zh8WBQfZ9Q8XAPII4iRsDAH/AKML4A0INgAIwC8IDgEzY/NldSDg4g8AAQiPdwA6RQZnBBDWClwH8mBwcGQCcA8CcER/4HYnMwRYwJEgHAYDgUAlMP7mUwNrAwE7exAN/xN0RVJ+rvIA9wBz8QY/BismOKYgimEBBQ2QHUBc8AvikJkCUDcqsDazpgBj8y0CdlBDYA5XUuTGDHAJIGZo4aD0APgAWDkBUECtCdVwRH5QY1cAYE7MVgAAkAWQBzYPYBoMFBE+ZTDgvcYOO3AVNfB6N8qL4mApRdYNA6WhCaEzowxeNwANUgaQAepgMlx7zg8QByowPfEGCkcPeRVQAMBQ5BDHIhADAITB6woSV3VHYFALehaoBlWEEwBV0ENDBlxhLoUmoFV+EQCbUB8AC2Bb5ATSYPqcDy4JNGEAVFkqbAOT8V8BgwXncQACFDJAkHGvqlUPjrMJTwVAAjABpQZaABcDQgJlRBgAs2MEs6V5ACAi6hAGfgMJdAVFABaVfACRAB1FJgCASAEHPpGIxm+F8BAXNgsAdjLQkCAAD2kmME8xCFbNsgPyAGD1DOZTvqCFG6v0D0UN5UVC9SCmkkCgwRRnAIem8weDUCGgG2AAZGsgrSkiDm1T3nQADgYOB7NACwBoqSM55ywLyFDAJzWXZks5XDAEZBgLsEB7/KBLQTBje6MM0IWExJdQtawA+jYAsQBSJgYkAEAACCAgAAdwVSNlB0CyOA1jNYShb81XtDkZ0w91zwIUBuCgUwvSosAkLUXwDu62BnLHHBwFAGExBlAFAApATRBMjAFkRlfDQQY0BoRaIj0nAHUwwlCS2yFSWkcAECDAEeQwQG40AMCQYQ6QBSUIDU7TfRANZCBAACBQB2AwGmA0CjSwAta5aXwwIEOnRADgfdB2Cq5hAoLhE5ZgAMVHBdD1UAYDtVsFQKYwqeLQIAdscEoiIODAJcYhQHahLCUFXZY18GAR4NRKvlLAYFsCTkfpFjAjpAwId2CN+2FuvQJGbjJubHKzdhs0ZIYAfeQHFFB7SiQNYFY1QjpwA3D2NA1ABMkS8OkQhA1OBxCUQzZvACVSFYIbMA4JyaowYFIImATQErATIDHVHwGQN1BU1t0IcHbOkAZzoHSt8T4zBeMnyjUAB1jWMDX2B1OHA+dlOGAJXygIQdSxQAt6ANLXJcpkB2XWVs/VA5AGkAO1FNbz4DAAcEQNtQI3QAc+x2ADOaAL0gikQCRkZzQPYqaKQAZwEPEyUCdR4MsFhBRnQBDJQ5ByDR5gFjoCBwBwYClzdQxA+rBr7VAIxcCrVgcAoGBoNtIQC6Y1rFPABHUDzyndV4ddXaR7A1dGUAVALAIIYIRof5NQDZcqCBKQM6EFwgxgJGoEd3E1NjmlYLICFwWoQHCAUwRRAOMBBA0AA8llUA0LkCxwcUDwKnMlmF2pssAQTQQKfxJLCBwAyvA11KBx+AmkC6MaUhBQwAAEXSQGAOURdQhh6+gLAAVA5WGjdDAHFmJVAAK1DDQObokBlFAPdFKArQ1gVORwcJNxUzOpRDNpFB3Q3lkAYDQAWWWnstYBA+W1vBEAAGBbwmg9CjAPBzApQwDtY+kXWD2p5TAgoGgADyF/DQ4DPw5wAAqQJRJqBAekwLDzAQDyIwcLf9AQZQYExWleoCU6DloAkvivKB9WZkQBBQLwHAfEvA0o8giyBqHrfCdZYHRQCMUeeE7QjzIQwWYoMATQICyeS7oE7DcrYADeYVB02RI7VcYAgFpgQ1RzUQJh/cEGHTPW7pYLELYO8AZyRD4EAlBVBVqg7HUjZjQw83CiQUA8Q9I7BSBgZLyTMFAH8ASzDSEA1QwKJSC5MF8w8FUzEDPUUAgJJmQy4MtA6lgNlT5AeAcBJ1VA5g+yVT5gJIwPbSezQAnZVhUAwvg1gEYdHT6Ec0HxAjr05RgQ1AQCAL+wJACUEgfG9w3wNQYOwzgV1gQLgW0V4OACApeTvAYbZGCBBgoDMQQCAGDIIfAAcAPGRzh2M9PjLcf2g/wFCPDNBH1mBXvi1HAjoZZpgGSwAEEDFdAw1QCBiwAmtYMLRwJSwskQQAJXEFYACmpnFAMwYIAJCkI+PPD0J/AWb2B3sAATFxM3OHM1IFcAAFJidUAwAQnDDwNg1F9GUwFwoJ4H2mQ3g5HXAICwCFzQahJlb6hl4KYTwAPGINzwAjceMAIEowgBYLOvMAwgZlZJZItjXWEM6FDgoLVwZANzR0iw7FLAYPSCUBFFwBJgUAMwBBwE8OelhzQGM5UHSX/doBAz4mAD0IDUxEDKDlBvwCVMoFZA4jA7JCNLsB9fOGyCqaCuHfBw5gDXoYAAxEs3AAzgexdAsAYQIRK1qgsCq3aVcMdKQDECVxQLc/UAAX6GEA1vC+PCDzcHcQXkjmBi8NUIF2CzKAdFSvNDDQUwgD0KhwFYyjYMAHVCUJJ6r1BI9lYO8AAAtlCPbOERgKe0YtYhMNcpEYCNA4B3nQYm+/ctXvFHGAaVagHx/SZiBQFODjK5ADCS8kAhCzit0EDAd1MHUxUQOLsF8BixMAvnYApxGtAzBtAOAAQACmlkUyAxBeIXCSILOtAgwkiXEGVqM9oAAwJs9S6kApNkfJC0BHAFMg1sTSNaALxwzzaQMQ1QBUjloAaE0z4yQAA1UADDJwAAZQhoRzA1AlUGACQLIKxERV0wBsD6BQAAuABctgwG8iQq4wXX0AAwoB1AAHuyfiAZUJBV0AU+AUdUNj8wToZQBRYAA41CpmBi0ExnI2BvXA0Am7olAOTkMDgAA2DyhQBQCQEwCBAV8gBCUO4LIGDnRaBXBlBX+3wnAEOCJX/jAQD8wAXudAYAA2ZngGFWODCVD1CWllhTYOhQAQ9uCjwJB3z3CDs+T3XR4megICVVzE+PuxsBAffwWPCmDlEgAQKi8wgIYioFEA1qbJQmgAcDALIGAWBxmAsF8QlAC2AIw6Q8cFlUa00xJQuwEAwCQKIjIOenujJVejOwO3C2QVszVAMS1zQkGhlZ/lYK+uYwUMdWFZLgD9DQMsWvkgUzUABRALbicDYwLhWP3cANDqWf2AFw43MISzVdyDCBllsEDLRQ113p2yYANSBLVlB2cYi5k5LAB1Qg/XWHanMAULA2bUIELQgBiQhW4AjeBWAOAQmG4XRQBQEkCCZKsDgA4AICW/Z9dj9lxQUZBWfT4AYUwFdcBRHccBsgqdIgSgtG4WAIAVhqoCXB1HXlIwYA0FAEAMxhoRBLYHMMCBT2aNEoURLKZpxAAKRyeABq/tVoRQ9UgKcRZgUBJdBsQAANkRAhFhARAAQ7CbehqAAKlwtQ1w43QDXsaASsx4TeT8wPYD0e6WsI0GIVFCRgwBCR4rZAVpTE8zBRsOAuVd4BBRQLDWANDBRwEHAKCEFWSxB1Z6UFDQVKoEFQrCHP9ASfKSYAhXZzAAcvIPAaFgCmAPV/kuZEUgUIXmMGA8RhYA5DQRMwvwXSQQGhAMYAiDWAwCEGcyY7BDcWcKHDVHeksqAlPw+kkXEB5XAE4ABiBZB9YKAuZY9ppwAAWlYBUgv6BmRwBC1LMwh4QmFgoQdhBTAiDnMAagDAQFAMBgJpWx0jZwRg0NAAYVkNv2ABFwcgZtALkwoUDtfmeH85C7D0N0ENJFhTGwY6A+kODCUusACUMAB2EFNmAGSqUoANAC7bj2EMJWQgZgV8AAXQSmEFUMa1YxsBAAcH57N6AAVxENFAFQYwMFWwqcsvQ+UntTWPCVpjb98Q4lNjYPJAYgQFlW0wDoD+zQCEDBvAA1wCQFEudA03BhdjqlQAoFZQYqAAIE1w8LYAVRpdzdSRAAULsRAwNgNYVABwAGDUD2WBdxBwMNcAMZQMclYEPw3RfBC/ACQi1XUAomApWRHAoOcy0QAAFzaWRTawJJnrZITQwQ8FpQBVAB1v9uOJtqEwIAVgHgYDSsUAyhcgBXrwpbAK2BlWhc3wQPBw8wDD8Y9VBL7vJLBQsyAQwDAHEDaULABTmUcg0xRzJQA1I7FjUAi2dTMCADKtAE0IKXDFcEAJwwMlKvWrMiAxZAoLszOrewMQg0NuACdQDMCzdSrAAboAPNMAQ8emkF02BBcIpgcK4AKcZ/PmBFB0AgMPMNLQTOUADgQ7LSCWANTqAEAUQ0sA8x9XwNkSMLBTbVCXAAWGEAAP9oRER0kO3KOnIQJQcQADUAgEhgADYOPwBVVQQPLwBWXH0gQKERAuWbCjMVBROwAJT0BjwABywDwFrwMG2YEDFmaKhQHcFAUBBjAFONvzM/AMDlNQSSZg01VgQOsDBwJk+IMAxV9rROIAdUrgM9QEAHhAhuilYuoIvAcCAQhkMAAIB2fw8HVFEhSAEOMUKOTKYAAAd/p6ABcDCycFhkowczkwAFA7NUsAA42vdAC2MhcAvQDhNgcBdfIJACDRcTtTDtP0D3AAU6sHMAhkOlXofTWVLJWgBySAsKQAlA8sAINgBuBwzQaFIAsA1flVBJAkcjkKD9BQYKUAoKkLDDAwBHBACk6eUDgCBTLAjRADXt9nMChgf2RwekzzMABiL9AlcAGsAAqh9AA9AQVgBGNRBSgAMCdQUFVw6gAFUQAMZzaAgCAEDm5bJGBLheAVzQhgG4npXxZxXgQYtAYslAbKQX0V8SwBH2krnkQAUQUFl4yOxhAOTiDA9PvXDQIAbp4AQMwBFjbFLgcFVwgEbFRjAEPUBAddASDz4A+wBvaAzICGANbbUiBrXjMAdQLhBnELsmlAKxBDCAU1C6tTZrJYqzWwA9sCUAuvqCUEIAIxIIpHtAIUDnSzmyJaa3uAbdrgFSYBxGB2UAADDCqQA5AAUFMAAaFwtDB0htEdQMY/BR/QpwAA0sQABU0FY4ADVS0gNKKQBqb8CAW2BHQtBRtjwzVFEGAFnOR7sAUHBbYgwgOgAK8xCAYORzUAAApJB6ABWvQGhjzAMw+TMlIAAMAhPlfJ6uAAaTC1BWcDA9HAQys9rT0+S9dbc6Q3Z93lMDIAz2FnA0AA99AAhQYKIpIMoCAwgEDVJkEACgAwArDIcFfAIsU80BfOfQBYAz36AhMAUUAGtACMw010AgatQJDQcAhQc9ADA4QXAxV+fgkAE3BnogfkB3UGCAZgECUAw/wZt2AUggdQkgYwMKEAmsAN2khTvg1zAVDRAHA2BwA93zcv1eB3lA4ANhAQ0CBIBSPQ4sB9hggnVusARkYj7QB5dUQBMK9WGvIztAK+c6MCxo0FnARAx6MhkyXgUAcyNTiiUhMgNSnIfzVvagAwCODQv8rVMeCAkAUOBVIAABBAA7EG9lCQF+1QxdEciQ8HOS9jZQ4zQFhzYwiBYFEWYiByAECzp7AFBwsFEKBlZmC28LDjJa34SpEPKAPkBaoFZ9kAVBEjBhAz4GFQEjMG/jaQUAVgCFN/wAgEa8UNlQ8HtxUB4AowBw9PhgZzlZYAUT1AXFArEgADHQAEVQAQwjMIbLB2D7B3g69ZD9UwJQ5bFmQlvEUGf0BGh2DbqH8y4FYlqQDAYArqBYYFD2MuAA5AMCK6QBAANzCDjvASADBQAIyGiEA4BwB1MAACOwh6ZAAD7wCaZQImBgRCQAIAD7c1mgBSj1WXuVtuNhxTOm4DXpbZCRZxBABzgAqQsG77oboFcI9lLgdIMBEOBQRaMJYwAGFAKWMOaQ6QgyIxAzDBEAA0eXeSrszwNDAU0OBDE6EBZkdkAhlMIAKTAzAMDgffBjkgDmzTAHvz4HHDMP6YJjExBAkmAyf/MAxxUFIAALUABDVEEVrrL7UKAACkMgUwIwJg0wACAwCO1gzkBAAAAJaRAGCG4U0OEQEBqRQyVrBW8iBv0aW7ACB8KoCU4GBmZ6JDnnukEDBCckBmjNNjAhqlAQbtARPjUK+q8BADdWDWBy0sBWXGKjEFwhMAYNBgAAIWAuFKN8YwAAMxHgDOcAIEO1aZAxxADTeGYARXD+45UABtCXAnZEEb1m4wMQAADwOWQCCgoN/1B3HkAEUwXBBjANMkAFX9VTFCFmXLdyQA3QBEIIAFY5A2X8hW2mHmB1BIiqAhYCDgYiBeAYAOdADNZCc2cADPcNQ2sF5tBEdwP2gQADIHM5b1QCoKTAILDRPWBGKmsACLAA0Cg90FsyBiwXwBCwAFA54DNGAI0GcAZcU5g2ATAFEgMDlQHN88gF/jYFAx4Yf2GHUCBwAAAFlAM+UB42a2QCQHAmNakAYA3IJgaSxpYBSgdAAOOwALgABTRgC0UA10weT9DCMnAt8YlSBAAGAxtC0GRmP5sBRBGQBYQHCyfgAe9ABQkIVgUIc0jUJO/g6uAAADBk4gamOGDwUBhAAIpQCaulYMMGC2b9ZgECNvUEKUGzjQAGIwQiYBAAtAAFVSANMQ9AYQIgBiwA7QGF0oEndxRxQAEQYMY09btb4McFTZEFAAEOSjVEN2CAfmZA9DBJmgEAcIM0EAQAD4gnRBvwaQWQkANwBsEF8FEAMJSWXgBmV2apSPgP1tE3Z3BcAJXwVgAGxAB/PiVuA05Y3lWlAgwulEAgsEZQB9TN3wmXfgcDALvfYnNXMwd8UNNKMAupMNIPc05kDgM+AVAELwNgjBBDEKDAQCfIl5AiGE0Pl4B61oN1hw0KceR4DdgABlQhUBwAAgWfgGpABferBxBv2AtgMAhwcGViWeRAYCIPfjKxBh315mtAMmU2fnWHuDm2HjCA82BWQ27QCmBkAAEAAACYDgEDE1MFV2XmofUAQwfWcgTgULkwRtAenV8HJCO6OwII2QMjxwEFAEx3Ajgg0g1lyXDmnHAB12DvtgTMKuOFMbCjUfDRAwDgeAATPjAH9gZD1ABww1X38KBWABYKBLJkxQcMtY3wSFAAplwA1bw5oIObNwuWXjaUYAFspLUCsDBZDkAFdbVEYwUBQGAjAmleAMTQZGFPTA73wAAAA1kAsPDAKbMABssdDjYwDCZABQZQCgiwGio1X+UyBAsAaJNks+TxJKMzwBCgcFFV2BllBNAG+UnyCB23gAQEJVrwAHWLQjwA4ChFkkCYBRgOADSwwREJZt2vRaBuC1SLXzA0UFYEDA5Y8ADzhTBlNT920ZYghQwwQAvKsQBVFljQZz4wByVGUAIvfSQVSBMANgJF3LAOTKAwBnYdf2B3tlFBBUsQNrDCpQBPXjZpBzAZBUVQCfk5FTPgADZmL7J2dANtAXcQCKB2BODwDpYAxgA/dE2XLDAGMBNQCggwVNA0/SZQZPMA5ShPBjcAlxAGEFUDNGbvAGHY2AWFBl6wBcm0VUKcclJ6uBOQcAHVW/A0DVMFEFYQvwCgcFJcVkCgZwHQMQUJBaUyi3ICe+Y9ACIcOiENDhYAMANOBEupKFBRcA4y/QBij/cJnDEg98N6YDbVCKInAFAxwTBjarrwAAaQBAKWBiR/BT9IAJ5GDSP3yCNw794vUAG/+3VQIDiWAy7Oe3XwoV9W0nMIYyGiYABFACMRwgUFADUAI1+EATkfAABjQ48BjQ0QNzB1NwDQCpAlLMaXI3VAMLUNqA59sLUDMQAEJvAAUxgQS5MANkBQPWcPJQAEtQkAADAgZfCGUgTJsYVggECRagZtSQdgeuK3AHS1V+4PdSK9ag5OgO8vBZ/VCLemJAOgPUBAwmYM54Y/evXyCxzvsUCuDuYDRQGm+bNIYV0ABdEgMHJQuSAAEgKUEAIV2nCUFrZRd9FmOwYgAAsACqcvAGcHUbNlms7wDZBqULC0P1GlAQYp4zgNVJ7DJnIqVRcGcA2XIFVgAEFzVmIIAgTvqGMPS6AULF1wD5wO0GAAK/C0CCRQDH9WIHBQAEAJkgiQgOlhQAbRA+cD0yuoNRO2tKBYZF0FxQlzDgCfvQkQdDxnAKsUFgZdNVAAewgA4jDztqNjB2DQAoBfYeBlo8AY+1PgtXACADBAVFAjgOBHb4HKMP1gAkwUB2tAogAWVZFI6FKymSGlZ8BDPQNuYEJ5CHhp15ZgMDtiZzZACgMhsrcA==")
_VERSION, _SEED, _THIRD = struct.unpack_from("<3I", _DATA, 4)

rules = "standard" if _VERSION == 1 else "no-repeats"

# The rules. A set of cells is a 16-bit mask, with bit 4 * row + column. A position is eight masks: the cells
# of the mover's four shapes, and then the cells of the opponent's four shapes.

_Position = list[int]

_ROWS, _COLUMNS = [0x000F, 0x00F0, 0x0F00, 0xF000], [0x1111, 0x2222, 0x4444, 0x8888]
_ZONES = [*_ROWS, *_COLUMNS, 0x0033, 0x00CC, 0x3300, 0xCC00]


@cache
def _bits_of(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


@cache
def _zones_at(cells: int) -> int:
    """The zones that hold any of these cells, as a 12-bit mask."""
    return sum(1 << number for number, zone in enumerate(_ZONES) if zone & cells)


@cache
def _cells_in(zones: int) -> int:
    return sum(1 << cell for cell in range(16) if _zones_at(1 << cell) & zones)


def _zones_by_shape(position: _Position) -> tuple[int, int, int, int]:
    a, b, c, d, their_a, their_b, their_c, their_d = position
    return _zones_at(a | their_a), _zones_at(b | their_b), _zones_at(c | their_c), _zones_at(d | their_d)


def _complete_zones(position: _Position) -> int:
    a, b, c, d = _zones_by_shape(position)
    return a & b & c & d


@cache
def _open_cells(mine: int, theirs: int) -> int:
    """Where the mover may put one shape, given both players' cells for that shape, if the cell is empty."""
    if len(_bits_of(mine)) == 2:
        return 0
    barring = theirs if rules == "standard" else theirs | mine
    return 0xFFFF & ~_cells_in(_zones_at(barring))


def _legal_cells(position: _Position, shape: int) -> int:
    return _open_cells(position[shape], position[shape + 4]) & ~sum(position)


def _can_complete(position: _Position) -> bool:
    a, b, c, d = _zones_by_shape(position)
    for shape, zones_with_the_others in enumerate((b & c & d, a & c & d, a & b & d, a & b & c)):
        if zones_with_the_others and _cells_in(zones_with_the_others) & _legal_cells(position, shape):
            return True
    return False


def _legal_moves(position: _Position) -> list[tuple[int, int]]:
    """Each move is a shape and a cell."""
    return [(shape, cell) for shape in range(4) for cell in _bits_of(_legal_cells(position, shape))]


def _after(position: _Position, shape: int, cell: int) -> _Position:
    child = position[4:] + position[:4]
    child[shape + 4] |= 1 << cell
    return child


# The lookup, for up to 6 pieces. All symmetric positions have the same hash. It picks three slots of the
# data, and the exclusive or of those slots is the distance.

_ORDERS = [
    list(map(int, order)) for order in ["0123", "0132", "1023", "1032", "2301", "2310", "3201", "3210"]
]
_UPRIGHT = [
    [4 * row + column for row in rows for column in columns] for rows in _ORDERS for columns in _ORDERS
]
_SYMMETRIES = _UPRIGHT + [[images[4 * (cell % 4) + cell // 4] for cell in range(16)] for images in _UPRIGHT]


# The hash does the same arithmetic for each of the 128 symmetries. A loop over them is slow in Python, so
# they share one long integer, in which each has a lane of 64 bits. A lane holds a 32-bit word, and its upper
# half is room for a product or a sum. One operation on the long integer then works on all the lanes:
#
#        lane 127              lane 1        lane 0
#     | room | word | ... | room | word | room | word |

_WORD = 0xFFFFFFFF


def _in_lanes(words: Iterable[int]) -> int:
    return sum(word << 64 * lane for lane, word in enumerate(words))


def _sum_of_lanes(lanes: int) -> int:
    """This is like casting out nines: in base 2**64, the digits add up to the remainder by 2**64 - 1."""
    return lanes % (2**64 - 1)


_ALL_WORDS = _in_lanes([_WORD] * 128)
_ALL_SEEDS = _in_lanes([_SEED] * 128)
_CELL_IMAGES = [_in_lanes(1 << images[cell] for images in _SYMMETRIES) for cell in range(16)]


def _mix(x: int, words: int = _WORD) -> int:
    """Mix one word, or with `_ALL_WORDS` the word in each lane. The masks keep the lanes apart."""
    x &= words
    x = ((x ^ x >> 16) & words) * 0x045D9F3B & words
    x = ((x ^ x >> 16) & words) * 0x045D9F3B & words
    return (x ^ x >> 16) & words


@cache
def _mixed_images(mine: int, theirs: int) -> int:
    """One shape's part of the hash, with a lane for each symmetry."""
    low = sum(_CELL_IMAGES[cell] for cell in _bits_of(mine))
    high = sum(_CELL_IMAGES[cell] for cell in _bits_of(theirs))
    return _mix((low | high << 16) ^ _ALL_SEEDS, _ALL_WORDS)


def _look_up(position: _Position) -> int:
    sums = sum(map(_mixed_images, position[:4], position[4:]))
    position_hash = _sum_of_lanes(_mix(sums, _ALL_WORDS))
    distance = 0
    for part in range(3):
        slot = part * _THIRD + _mix(position_hash + part) % _THIRD
        distance ^= _DATA[16 + slot // 2] >> 4 * (slot % 2) & 15
    return distance


# For each number of pieces, the move that was last the best. It often is again, so it is tried first.
_last_best = [(0, 0)] * 17


def _search(position: _Position, pieces: int, alpha: int, beta: int) -> int:
    """Alpha-beta, for 7 pieces or more. A game that ends with n pieces scores 17 - n for its winner."""
    if _can_complete(position):
        return 16 - pieces
    alpha = max(alpha, pieces - 17)  # Having no move loses now.
    beta = min(beta, 16 - pieces)  # Nothing is better than winning with the next move.
    if alpha >= beta:
        return alpha
    last_best = _last_best[pieces]
    for move in sorted(_legal_moves(position), key=lambda move: move != last_best):
        score = -_search(_after(position, *move), pieces + 1, -beta, -alpha)
        if score > alpha:
            alpha, _last_best[pieces] = score, move
            if alpha >= beta:
                break
    return alpha


def _distance(position: _Position) -> int:
    """The plies to the end with perfect play. The last mover wins, so an odd number is a win."""
    if _complete_zones(position):
        return 0
    if _can_complete(position):
        return 1
    pieces = bin(sum(position)).count("1")
    if pieces <= 6:
        return _look_up(position)
    return 17 - pieces - abs(_search(position, pieces, -17, 17))


# Reading a caller's grid.


def _where(cells: int) -> str:
    return ", ".join(f"[{cell // 4}][{cell % 4}]" for cell in _bits_of(cells))


def _fault(position: _Position, mover: object) -> str | None:
    """Why no game reaches the position, or None if a game does."""
    for cells in position:
        if len(_bits_of(cells)) > 2:
            return f"a player has a third piece of one shape, on {_where(cells)}"
    mine, theirs = sum(position[:4]), sum(position[4:])
    if len(_bits_of(theirs)) - len(_bits_of(mine)) not in (0, 1):
        counts = f"{len(_bits_of(mine))} to the opponent's {len(_bits_of(theirs))}"
        return f"it cannot be the turn of {mover!r}, who has played {counts}"
    for own, other in zip(position[:4], position[4:]):
        if _zones_at(own) & _zones_at(other):
            return f"both players have the same shape in one zone, among {_where(own | other)}"
    for cells in position:
        if rules == "no-repeats" and any(len(_bits_of(cells & zone)) == 2 for zone in _ZONES):
            return f"the no-repeats rules forbid the same shape twice in one zone, as on {_where(cells)}"
    possible_last_moves = theirs
    for zone in _bits_of(_complete_zones(position)):
        possible_last_moves &= _ZONES[zone]
        if not possible_last_moves:
            return f"play went on after the end, with a zone complete on {_where(_ZONES[zone])}"
    return None


def _read_grid(grid: Iterable[Any], to_move: object) -> tuple[_Position, list[Any]]:
    """The position, and the labels of the mover and the opponent."""
    try:
        cells = list(grid)
        if len(cells) == 4 and all(len(row) == 4 for row in cells):
            cells = [cell for row in cells for cell in row]
    except TypeError:
        cells = []
    if len(cells) != 16:
        raise ValueError("A grid is 4 rows of 4 cells, or 16 cells.")
    if to_move is None:
        raise ValueError("to_move is needed: the pieces do not show whose turn it is.")
    position, players = [0] * 8, [to_move]
    for number, cell in enumerate(cells):
        if cell is None:
            continue
        try:
            player, shape_name = cell
            shape = [0, 1, 2, 3, "A", "B", "C", "D"].index(shape_name) % 4
        except (TypeError, ValueError):
            expected = 'None or (player, shape), with a shape of 0-3 or "A"-"D"'
            raise ValueError(
                f"The cell {_where(1 << number)} holds {cell!r}, but must be {expected}."
            ) from None
        if player not in players:
            players.append(player)
        if len(players) > 2:
            raise ValueError(f"There are more than two players, counting to_move: {players}.")
        position[4 * players.index(player) + shape] |= 1 << number
    if fault := _fault(position, to_move):
        raise ValueError(f"No game reaches this grid: {fault}.")
    return position, players if len(players) == 2 else [to_move, None]


# What callers use. Each function raises ValueError for an impossible grid.


def rank_moves(grid: Iterable[Any], to_move: object) -> list[Move]:
    """Return every legal move: the fastest win first, and then the slowest loss.

    When the game is over, the list is empty and `to_move` has lost.
    """
    position, _ = _read_grid(grid, to_move)
    if _complete_zones(position):
        return []
    moves = []
    for shape, cell in _legal_moves(position):
        plies = 1 + _distance(_after(position, shape, cell))
        moves.append(Move(shape, cell // 4, cell % 4, "win" if plies % 2 else "loss", plies))
    return sorted(moves, key=lambda move: move.plies if move.outcome == "win" else 32 - move.plies)


def evaluate(grid: Iterable[Any], to_move: object) -> Evaluation:
    """Return how the game stands for `to_move`. A finished game is a loss in 0 plies."""
    position, (mover, opponent) = _read_grid(grid, to_move)
    plies = _distance(position)
    zones = [list(_bits_of(_ZONES[zone])) for zone in _bits_of(_complete_zones(position))]
    ending = "zone_completed" if zones else "no_legal_move"
    remaining = []
    for piece, cells in enumerate(position):
        remaining += [(mover if piece < 4 else opponent, piece % 4)] * (2 - len(_bits_of(cells)))
    outcome, winner = ("win", mover) if plies % 2 else ("loss", opponent)
    return Evaluation("ongoing" if plies else ending, outcome, plies, winner, zones, remaining)


def best_move(
    grid: Iterable[Any], to_move: object, engine: str = "perfect", seed: int | None = None
) -> Move | None:
    """Return the engine's move, or None when the game is over.

    `engine` is one of `engines`. The same `seed` and position give the same move. Without a `seed`, the
    `random` module's own generator chooses, so `random.seed` makes the moves repeatable.
    """
    if engine not in engines:
        raise ValueError(f"There is no engine {engine!r}: choose {', '.join(engines)}.")
    moves = rank_moves(grid, to_move)
    if not moves:
        return None
    roll = random.random if seed is None else random.Random(f"{seed} {moves}").random
    horizon = 16 if engine == "perfect" else int(_SIGHT[engine] + roll())
    choices = [move for move in moves if move.plies > horizon]  # The engine cannot see how these moves end.
    sees_a_win = moves[0].outcome == "win" and moves[0].plies <= horizon
    if sees_a_win or not choices:
        choices = [move for move in moves if move.plies == moves[0].plies]
    return choices[int(roll() * len(choices))]
