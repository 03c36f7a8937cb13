"""All that a compiled module uses: the function of each word, and the classes of a card."""

from kickdoor.runtime.data.context import *
from kickdoor.runtime.data.definitions import *
from kickdoor.runtime.dungeon.adjectives import *
from kickdoor.runtime.errors import *
from kickdoor.runtime.queries.adjectives import *
from kickdoor.runtime.queries.selectors import *
from kickdoor.runtime.verbs.answers import *
from kickdoor.runtime.verbs.cards import *
from kickdoor.runtime.verbs.control import *
from kickdoor.runtime.verbs.counters import *
from kickdoor.runtime.verbs.dungeon import *
from kickdoor.runtime.verbs.fighting import *
from kickdoor.runtime.verbs.levels import *
from kickdoor.runtime.verbs.moving import *
from kickdoor.runtime.verbs.picks import *
from kickdoor.runtime.verbs.piles import *
