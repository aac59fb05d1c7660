"""The `cribopt` program, and `python -m cribopt`."""


def main() -> None:
    # Everything is imported in here, where Ctrl-C leaves no traceback.
    try:
        from cribopt._support.signals import stoppable

        with stoppable():
            from cribopt._cli.main import cli

            cli(prog_name="cribopt")
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
