from startup_assets.cli import main

main()
