"""Everything that can be done at a Shifter table, commonest first."""

from elsewhen.engine import Action
from elsewhen.games.shifter.actions.career import Approve, Promote, Rebuy, Train
from elsewhen.games.shifter.actions.deck import Shuffle
from elsewhen.games.shifter.actions.matrix import Chart, Destabilise, Strengthen, Unchart
from elsewhen.games.shifter.actions.missions import Award, Brief, Debrief
from elsewhen.games.shifter.actions.privileges import Buy, Keep, Lose, Price
from elsewhen.games.shifter.actions.rolls import Focus, Lash, Link, Shift, Task
from elsewhen.games.shifter.actions.studies import Risk
from elsewhen.games.shifter.actions.travel import Home, Host, Think, Travel, Unlink
from elsewhen.games.shifter.opponents import Opponent

ACTIONS: tuple[type[Action], ...] = (
    *(Task, Shift, Focus, Lash, Link, Think, Unlink, Shuffle),
    *(Travel, Home, Host, Risk, Chart, Unchart, Destabilise, Strengthen),
    *(Brief, Debrief, Award, Approve, Promote, Train, Rebuy),
    *(Buy, Price, Keep, Lose, Opponent),
)
