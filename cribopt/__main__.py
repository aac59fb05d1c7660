"""The `cribopt` program, and `python -m cribopt`."""


def main() -> None:
    from cribopt._cli.main import cli

    cli(prog_name="cribopt")


if __name__ == "__main__":
    main()
