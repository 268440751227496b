from elsewhen.cli import main

main(prog_name="elsewhen")
