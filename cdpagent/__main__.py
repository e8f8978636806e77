from cdpagent.cli import main

main()
