"""Write the folder of `arena grade`, and remember it from one run to the next. Start
with `course`.
"""
