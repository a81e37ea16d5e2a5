from pickpocket.boot import main

main()
