"""The command `arena report`, which shows or exports a results file."""

from pathlib import Path

import click

from arena.cli.options import json_option, shared


@click.command()
@click.argument("file", metavar="FILE.arena")
@click.option("--run", type=int, metavar="N", help="An earlier run in the file, counted from 1.")
@click.option("--html", metavar="PAGE", help="Write one self-contained page.")
@click.option("--csv", metavar="FILE", help="Write a row for each match.")
@shared("plot", "paper", "latex")
@click.option("--all", "every_row", is_flag=True, help="Print every row of the tables.")
@json_option
def command(
    file: str,
    run: int | None,
    html: str | None,
    csv: str | None,
    plot: str | None,
    paper: bool,
    latex: str | None,
    every_row: bool,
    as_json: bool,
) -> None:
    """Read a results file: the leaderboard or the sweep, a page, a plot, CSV or LaTeX."""
    from arena.cli import output
    from arena.lab.sweep.plan import stored_sweep
    from arena.lab.sweep.plot import plot_sweep
    from arena.lab.sweep.report import show_sweep, sweep_for_latex
    from arena.report.files import check_writable
    from arena.report.leaderboards import show_results
    from arena.report.terminal import show_match
    from arena.results.store import count_runs, read_results

    picture, results = output.plot_path(plot), read_results(file, run)
    output.check_latex_path(latex, [file, html, csv])
    for target in filter(None, (html, csv, plot)):
        check_writable(target, in_use=[file])
    if run is None and (runs := count_runs(file)) > 1:
        output.note(f"This is the latest of the file's {runs} runs; --run shows another.")
    if results.unplayed:
        output.note(f"{results.unplayed:,} matches are unplayed; the same command resumes them.")
    matches = [played for division in results.played for played in division]
    single = matches[0] if len(matches) == 1 and not results.unplayed else None
    sweep = stored_sweep(results)

    if html:
        from arena.report.html import write_page

        write_page(results, html)
    if csv:
        from arena.report.spreadsheet import write_matches

        write_matches(results, Path(csv))
    if latex:
        from arena.report.latex import write_latex
        from arena.report.paper import leaderboards_for_latex

        tables = [sweep_for_latex(sweep, results)] if sweep else leaderboards_for_latex(results)
        write_latex(tables, latex)
    if picture:
        from arena.report.plots.matches import plot_match, plot_tournament, save_plot

        if sweep:
            figure = plot_sweep(sweep, results.divisions[0].traits, paper)
        else:
            figure = plot_match(single, paper) if single else plot_tournament(results, paper)
        save_plot(figure, picture)
    if as_json:
        output.show_json(results.record)
    elif written := [name for name in (html, csv, latex, plot) if name]:
        output.note(f"Wrote {', '.join(written)}.")
    elif sweep and not every_row:
        output.show(show_sweep(sweep, results.divisions[0].traits))
    else:
        output.show(show_match(single) if single else show_results(results, every_row))
