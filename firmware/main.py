# Pickpocket. `pickpocket flash` writes this file.
try:
    from pickpocket.boot import main

    main()
except (ImportError, ValueError):  # a part is missing, or was compiled for another MicroPython
    print("Pickpocket needs flashing: run `pickpocket flash`.")
    raise
