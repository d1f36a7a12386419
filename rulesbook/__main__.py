from rulesbook.cli import main

main(prog_name="rulesbook")
