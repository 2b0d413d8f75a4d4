from accounts.models.identities import Identity, IssuerKeys, UsedIdToken
from accounts.models.mail import ResetRequest, VerificationRequest
from accounts.models.names import DeniedWord, FormerName
from accounts.models.people import Block, Follow, Report
from accounts.models.rate_limits import RateWindow
from accounts.models.receipts import Receipt
from accounts.models.storage import Storage, StorageItem
from accounts.models.tokens import Token
from accounts.models.users import SETTINGS, User, UserManager

__all__ = [
    "SETTINGS",
    "Block",
    "DeniedWord",
    "Follow",
    "FormerName",
    "Identity",
    "IssuerKeys",
    "RateWindow",
    "Receipt",
    "Report",
    "ResetRequest",
    "Storage",
    "StorageItem",
    "Token",
    "UsedIdToken",
    "User",
    "UserManager",
    "VerificationRequest",
]
