from bayeslab.cli import main

main()
