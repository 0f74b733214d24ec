from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("quantik_tablebase", excludes=["**/__pycache__"])
