-- 1 for a game that could not be read or closed. Its rows stay, but play and deadlines skip it.
ALTER TABLE games ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;

-- The player whose private game this is, 0 for the channel's own, or -1 for a party's round.
ALTER TABLE games ADD COLUMN owner BIGINT NOT NULL DEFAULT 0;
DROP INDEX one_open_game_per_channel;
CREATE UNIQUE INDEX one_open_game_per_channel ON games (channel, owner) WHERE deadline IS NOT NULL;
DROP INDEX games_by_channel;
CREATE INDEX games_by_channel ON games (channel, owner, id);

-- 1 where players are waiting, as for a result or a turn. That work goes before expiries.
ALTER TABLE games ADD COLUMN urgent INTEGER NOT NULL DEFAULT 0;
UPDATE games SET urgent = 1 WHERE deadline IS NOT NULL AND (
    rules LIKE '%"format":"race"%' OR rules LIKE '%"format":"turns"%'
    OR rules LIKE '%"format":"event"%'
);
DROP INDEX games_by_deadline;
CREATE INDEX games_by_deadline ON games (urgent, deadline) WHERE deadline IS NOT NULL;

ALTER TABLE notices ADD COLUMN urgent INTEGER NOT NULL DEFAULT 1;
UPDATE notices SET urgent = 0
WHERE EXISTS (SELECT 1 FROM games WHERE games.id = game AND state LIKE '%"ending":"expired"%');
DROP INDEX notices_by_due;
CREATE INDEX notices_by_due ON notices (urgent, due, id) WHERE due IS NOT NULL;
-- The bot sends no DM unasked.
UPDATE notices SET due = NULL WHERE server = 0;

-- Long work that has been asked for. `progress` is the last id that it has dealt with.
CREATE TABLE jobs (
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    progress BIGINT NOT NULL,
    PRIMARY KEY (kind, subject)
) {clustered};

CREATE INDEX records_outside_servers ON records (server, played_at) WHERE server = 0;

-- A player's games are read in pages. SQLite's indexes already end in the table's key.
{postgres_only} DROP INDEX games_by_starter;
{postgres_only} CREATE INDEX games_by_starter ON games (starter, id);
{postgres_only} DROP INDEX seats_by_player;
{postgres_only} CREATE INDEX seats_by_player ON seats (player, game);

-- A server's own questions. `draft` is 0, or the id of an upload that is waiting to replace one.
CREATE TABLE packs (
    server BIGINT NOT NULL,
    name TEXT NOT NULL,
    draft BIGINT NOT NULL,
    size INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    saved_at DOUBLE PRECISION NOT NULL,
    questions TEXT NOT NULL,
    PRIMARY KEY (server, name, draft)
);
CREATE INDEX drafts ON packs (saved_at) WHERE draft <> 0;

-- The questions that a server has had lately. `deck` is a pack's name, or empty for trivia's own.
CREATE TABLE asked (
    server BIGINT NOT NULL,
    deck TEXT NOT NULL,
    keys TEXT NOT NULL,
    PRIMARY KEY (server, deck)
);

CREATE TABLE bans (
    server BIGINT NOT NULL,
    player BIGINT NOT NULL,
    PRIMARY KEY (server, player)
) {clustered};
CREATE INDEX bans_by_player ON bans (player);

-- The channels that always have a game.
CREATE TABLE always (
    channel BIGINT PRIMARY KEY,
    server BIGINT NOT NULL,
    mode TEXT NOT NULL
) {clustered};
CREATE INDEX always_by_server ON always (server);

-- Each server's daily post. `due` is NULL once Discord has refused it.
CREATE TABLE news (
    server BIGINT PRIMARY KEY,
    due DOUBLE PRECISION,
    state TEXT NOT NULL
) {clustered};
CREATE INDEX news_by_due ON news (due) WHERE due IS NOT NULL;

CREATE INDEX events ON games (server, id) WHERE rules LIKE '%"format":"event"%';
