import pytest

from tests.builder_tab import Tab

# The worked example, as someone might type it: 193,957 credits.
X_WING = {
    "name": "Red Five",
    "hull": "3D+3",
    "shields": "1d",
    "maneuverability": " 3 D ",
    "space": "8",
    "hyperdrive": "x1",
    "cargo_tons": "110 kg",
    "crew.seated": "1",
    "consumables_days": "1 week",
    **{
        f"sensors.{mode}.range": text
        for mode, text in zip(("passive", "scan", "search", "focus"), ("25", "50", "75", "3"), strict=True)
    },
    **{
        f"sensors.{mode}.dice": text
        for mode, text in zip(("passive", "scan", "search", "focus"), ("0D", "1D", "2", "4d6"), strict=True)
    },
    "weapons.guns.type": "laser",
    "weapons.guns.fire_control": "3D",
    "weapons.guns.damage": "6D",
    "weapons.tubes.type": "torpedo",
    "weapons.tubes.fire_control": "2D",
    "weapons.tubes.damage": "9D",
    "weapons.tubes.ammo_capacity": "6",
    "weapons.tubes.ammo_loaded": "6",
}


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def x_wing(client):
    """A guest's tab, with the X-wing typed in and saved."""
    tab = Tab(client, "/build/d6/")
    assert tab.edit(X_WING).total == 193_957
    return tab
