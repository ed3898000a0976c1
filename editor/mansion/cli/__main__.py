from mansion.cli.main import main

main()
