"""The other programs whose files can be imported."""

from rules.d6.importer.other_tools import foundry_actor, foundry_design, swd6_generator
from rules.engine.reports import FileReader

FILE_READERS = (
    FileReader(foundry_actor.is_actor, foundry_design.read_actor),
    FileReader(swd6_generator.is_export, swd6_generator.read_export),
)
