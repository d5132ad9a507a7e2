"""`python -m turfwar_tui` is the same as `turfwar`."""

from turfwar_tui.cli import main

if __name__ == "__main__":
    main()
