from support.generators.ptrgen import main

main()
