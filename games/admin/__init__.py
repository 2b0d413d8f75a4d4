"""The admin panel. Users are here too, since `accounts` knows nothing of games."""

from accounts.models import User
from games.admin.deals import DailyAdmin, DealAdmin
from games.admin.log import LogAdmin
from games.admin.results import FlaggedResultAdmin, ResultAdmin
from games.admin.sessions import SessionAdmin
from games.admin.site import Panel
from games.admin.users import UserAdmin
from games.models import DailyDeal, Deal, FlaggedResult, GameSession, OperatorAction, Result

panel = Panel()
panel.register(User, UserAdmin)
panel.register(Deal, DealAdmin)
panel.register(DailyDeal, DailyAdmin)
panel.register(GameSession, SessionAdmin)
panel.register(Result, ResultAdmin)
panel.register(FlaggedResult, FlaggedResultAdmin)
panel.register(OperatorAction, LogAdmin)
