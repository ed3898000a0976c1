from mansion.cli.launch import main

main()
