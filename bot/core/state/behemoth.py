"""What is kept about a behemoth, and about those who climb it."""

from typing import Literal

from pydantic import Field

from bot.core.model import Frozen

MAX_LOCATIONS = 24
MAX_HEIGHT = 1000
Casting = Literal["none", "half", "three quarters", "full"]


class Location(Frozen):
    name: str = Field(min_length=1, max_length=40)
    height: int = Field(default=0, ge=0, le=MAX_HEIGHT)
    limb: bool = False
    covered: bool = False
    """Only a climber can get at it."""
    multiplier: int = Field(default=1, ge=1, le=100)
    """2 or more makes it a weak spot."""
    found: bool = False
    listed: bool = True
    """Whether players know of the place at all before it is found."""
    wounds: int = Field(default=0, ge=0)
    tried: bool = False
    """It has been hit, so everyone has seen whether it is a weak spot."""

    @property
    def is_leg(self) -> bool:
        """A limb that is on the ground. Any other limb is an arm."""
        return self.limb and not self.height

    @property
    def known(self) -> bool:
        """Whether players know that this location exists."""
        return self.listed or self.found

    @property
    def weak(self) -> bool:
        return self.multiplier > 1

    @property
    def known_weak(self) -> bool:
        return self.found and self.weak


class Behemoth(Frozen):
    """The sheet's maximum hp is one pool, and the combatant's hp is the pool in use."""

    type: str
    hit_die: int
    pools: int = Field(ge=1, le=100)
    spare_pools: int = Field(ge=0, le=99)
    locations: tuple[Location, ...] = Field(min_length=1, max_length=MAX_LOCATIONS)
    threshold: int | None = Field(default=None, ge=1)
    casting: Casting = "none"
    pseudo_level: int | None = None
    reach: int | None = Field(default=None, ge=5, le=200)
    slam_radius: int | None = Field(default=None, ge=5, le=500)
    withstood: int = Field(default=0, ge=0)
    """The hardest blow that a limb has been seen to take with no wound."""

    @property
    def legs(self) -> list[Location]:
        return [place for place in self.locations if place.is_leg]

    @property
    def arms(self) -> list[Location]:
        return [place for place in self.locations if place.limb and not place.is_leg]

    def as_new(self) -> "Behemoth":
        """Without anything that a fight has done to it."""
        places = tuple(place.but(wounds=0, found=False, tried=False) for place in self.locations)
        return self.but(spare_pools=self.pools - 1, locations=places, withstood=0)

    def as_found(self) -> "Behemoth":
        """Without the weak spots that are still to be found."""
        places = tuple(
            place if place.found else place.but(multiplier=1)
            for place in self.locations
            if place.known
        )
        return self.but(locations=places)


class Climb(Frozen):
    host: int
    height: int = 0
    feet_a_round: int
    rounds_left: int
    next_at: int
    """The segment on which this round's climbing is done."""
    goal: int | None = Field(default=None, ge=0, le=MAX_HEIGHT)
    """The height to go to and stay at. With None, a weak spot that is known, or else the top."""
