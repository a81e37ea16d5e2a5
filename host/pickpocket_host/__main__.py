from pickpocket_host.cli import main

main()
