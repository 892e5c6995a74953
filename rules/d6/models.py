from rules.d6.system import D6
from rules.store.rows import define_models

globals().update(define_models(D6))
