from hc_tui.cli import main

main()
