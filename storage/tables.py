"""All the queries, on one connection: the core's `Transaction`."""

from storage.erasures import Erasures
from storage.games import Games
from storage.gates import Gates
from storage.jobs import Jobs
from storage.notices import Notices
from storage.servers import Servers
from storage.sql import Connection
from storage.totals import Totals


class Tables:
    def __init__(self, connection: Connection) -> None:
        self.games = Games(connection)
        self.notices = Notices(connection)
        self.servers = Servers(connection)
        self.totals = Totals(connection)
        self.erasures = Erasures(connection)
        self.gates = Gates(connection)
        self.jobs = Jobs(connection)
