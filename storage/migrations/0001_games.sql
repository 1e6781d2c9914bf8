CREATE TABLE games (
    id {serial},
    channel BIGINT NOT NULL,
    server BIGINT NOT NULL,
    venue TEXT NOT NULL,
    starter BIGINT NOT NULL,
    started_at DOUBLE PRECISION NOT NULL,
    deadline DOUBLE PRECISION, -- NULL once the game has ended
    rules TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_game_per_channel ON games (channel) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_channel ON games (channel, id);
CREATE INDEX games_by_server ON games (server, started_at, id);
CREATE INDEX games_by_starter ON games (starter);

CREATE TABLE seats (
    game BIGINT NOT NULL,
    player BIGINT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (game, player)
) {clustered};
CREATE INDEX seats_by_player ON seats (player);

CREATE TABLE moves (
    game BIGINT NOT NULL,
    player BIGINT NOT NULL,
    number BIGINT NOT NULL,
    round INTEGER NOT NULL,
    guess TEXT NOT NULL,
    hint TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (game, player, number)
) {clustered};
CREATE INDEX moves_by_guess ON moves (game, round, guess, player);

-- The ids of recent requests, so that one delivered twice counts once.
CREATE TABLE requests (
    id BIGINT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
) {clustered};

CREATE TABLE notices (
    id {serial},
    game BIGINT NOT NULL,
    errand TEXT NOT NULL,
    channel BIGINT NOT NULL,
    server BIGINT NOT NULL,
    due DOUBLE PRECISION,
    held_until DOUBLE PRECISION NOT NULL,
    tries INTEGER NOT NULL,
    UNIQUE (game, errand)
);
CREATE INDEX notices_by_due ON notices (due) WHERE due IS NOT NULL;
CREATE INDEX notices_by_channel ON notices (channel);

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    settings TEXT NOT NULL,
    removed_at DOUBLE PRECISION
) {clustered};

-- Every finished game of a player, by mode. DMs and user installs are server 0.
CREATE TABLE records (
    server BIGINT NOT NULL,
    player BIGINT NOT NULL,
    mode TEXT NOT NULL,
    played_at DOUBLE PRECISION NOT NULL,
    tally TEXT NOT NULL,
    PRIMARY KEY (server, player, mode)
) {clustered};
CREATE INDEX records_by_player ON records (player);

-- Ranked games only. A new period overwrites the last one.
CREATE TABLE standings (
    server BIGINT NOT NULL,
    span TEXT NOT NULL,
    player BIGINT NOT NULL,
    period INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    skill BIGINT NOT NULL,
    graded INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server, span, player)
) {clustered};
-- SQLite keeps a leaderboard's rows together by their key. PostgreSQL needs this to do so.
{postgres_only} CREATE INDEX ladders ON standings (server, span, period) INCLUDE (player, games, wins, best_streak, skill, graded, name);

-- Players who are to be erased from a game once it has closed.
CREATE TABLE erasures (
    game BIGINT NOT NULL,
    player BIGINT NOT NULL,
    PRIMARY KEY (game, player)
) {clustered};

-- When the next of several processes may do what Discord lets a bot do only so often.
CREATE TABLE gates (
    name TEXT PRIMARY KEY,
    opens_at DOUBLE PRECISION NOT NULL
);
