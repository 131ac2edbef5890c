from trainer.support.collector import collect_less_often

collect_less_often()  # as the program does
