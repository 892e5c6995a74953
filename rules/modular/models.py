from rules.modular.system import MODULAR
from rules.store.rows import define_models

globals().update(define_models(MODULAR))
