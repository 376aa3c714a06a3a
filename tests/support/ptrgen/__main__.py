from support.ptrgen import main

main()
