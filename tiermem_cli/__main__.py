from tiermem_cli.main import main

main()
