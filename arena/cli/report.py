from pathlib import Path

import click

from arena.cli.options import json_option, shared


@click.command()
@click.argument("file", metavar="FILE.arena")
@click.option("--run", type=int, metavar="N", help="An earlier run in the file, counted from 1.")
@click.option("--html", metavar="PAGE", help="Write one self-contained page.")
@click.option("--csv", metavar="FILE", help="Write a row for each match.")
@shared("plot")
@click.option("--all", "every_row", is_flag=True, help="Print every row of the tables.")
@json_option
def command(
    file: str,
    run: int | None,
    html: str | None,
    csv: str | None,
    plot: str | None,
    every_row: bool,
    as_json: bool,
) -> None:
    """Read a results file: the leaderboard, a page, a plot or CSV."""
    from arena.cli import output
    from arena.report.files import check_writable
    from arena.report.leaderboards import show_results
    from arena.report.terminal import show_match
    from arena.results.store import count_runs, read_results

    picture, results = output.plot_path(plot), read_results(file, run)
    for target in filter(None, (html, csv, plot)):
        check_writable(target, in_use=[file])
    if run is None and (runs := count_runs(file)) > 1:
        output.note(f"This is the latest of the file's {runs} runs; --run shows another.")
    if results.unplayed:
        output.note(f"{results.unplayed:,} matches are unplayed; the same command resumes them.")
    matches = [played for division in results.played for played in division]
    single = matches[0] if len(matches) == 1 and not results.unplayed else None

    if html:
        from arena.report.html import write_page

        write_page(results, html)
    if csv:
        from arena.report.spreadsheet import write_matches

        write_matches(results, Path(csv))
    if picture:
        from arena.report.plots import plot_match, plot_tournament, save_plot

        save_plot(plot_match(single) if single else plot_tournament(results), picture)
    if as_json:
        output.show_json(results.record)
    elif written := [name for name in (html, csv, plot) if name]:
        output.note(f"Wrote {', '.join(written)}.")
    else:
        output.show(show_match(single) if single else show_results(results, every_row))
