"""`python -m cribopt`."""

from cribopt._cli.main import cli

if __name__ == "__main__":
    cli(prog_name="cribopt")
