from rules.exalted.system import EXALTED
from rules.store.rows import define_models

globals().update(define_models(EXALTED))
