from accounts.limits import MINUTE, Limit, Per

LIMITS = {
    "achievements": Limit(60, MINUTE),
    "remote_settings": Limit(600, MINUTE, Per.ADDRESS),
}
