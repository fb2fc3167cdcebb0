"""The mathematics: worksheets, question kinds, marking and variants. Nothing here imports Django."""
