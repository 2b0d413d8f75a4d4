openapi: 3.1.0
info:
  title: solitaire-server
  version: '1'
  description: |-
    Russian Point and TriPeaks, with proved-winnable deals, dailies and leaderboards.

    Start with `POST /api/v1/auth/guest`, and send the token as `Authorization: Bearer TOKEN`. Every failure is an RFC 9457 problem with a stable `code`.
paths:
  /api/v1/auth/guest:
    post:
      operationId: createGuest
      description: A guest can play everything but the daily. One who never makes
        a move is removed after 30 days.
      summary: Start as a guest
      tags:
      - Accounts
      security:
      - bearer: []
      - {}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/auth/login:
    post:
      operationId: login
      description: With a guest's token, the guest's games move to the account and
        the guest is removed.
      summary: Sign in
      tags:
      - Accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LoginRequest'
            examples:
              By name:
                value:
                  login: player one
                  password: seven piles of cards
        required: true
      security:
      - bearer: []
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSON'
        '401':
          $ref: '#/components/responses/InvalidCredentials'
        '403':
          $ref: '#/components/responses/AccountBanned'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/auth/logout:
    post:
      operationId: logout
      summary: Revoke this token
      tags:
      - Accounts
      security:
      - bearer: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/auth/password/change:
    post:
      operationId: changePassword
      description: Every other token of the account is revoked.
      summary: Change the password
      tags:
      - Accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChangePasswordRequest'
            examples:
              Change:
                value:
                  current_password: seven piles of cards
                  new_password: three peaks of cards
        required: true
      security:
      - bearer: []
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSONOrWrongPassword'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '403':
          $ref: '#/components/responses/AccountRequired'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/auth/password/reset:
    post:
      operationId: requestPasswordReset
      description: The reply is the same whether or not the address has an account.
      summary: Ask for a password reset mail
      tags:
      - Accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResetRequest'
            examples:
              Reset:
                value:
                  email: p@example.com
        required: true
      security:
      - bearer: []
      - {}
      responses:
        '202':
          description: Accepted
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSON'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/auth/password/reset/confirm:
    post:
      operationId: confirmPasswordReset
      description: The token works once, within an hour. Every sign-in of the account
        is revoked.
      summary: Set a new password with the mailed token
      tags:
      - Accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConfirmResetRequest'
            examples:
              Confirm:
                value:
                  token: the code from the mail
                  new_password: three peaks of cards
        required: true
      security:
      - bearer: []
      - {}
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/InvalidOrInvalidResetTokenOrMalformedJSON'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/auth/register:
    post:
      operationId: register
      description: With a guest's token, that guest becomes the account and keeps
        its games. The new token replaces the guest's.
      summary: Register
      tags:
      - Accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RegisterRequest'
            examples:
              Register:
                value:
                  username: player one
                  password: seven piles of cards
                  email: p@example.com
        required: true
      security:
      - bearer: []
      - {}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSON'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '409':
          $ref: '#/components/responses/EmailTakenOrUsernameTaken'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/games:
    get:
      operationId: listGames
      summary: List the games
      tags:
      - Games
      security:
      - bearer: []
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameInfoPage'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/games/{game}:
    get:
      operationId: getGame
      summary: Read a game's rules, options and board geometry
      parameters:
      - in: path
        name: game
        schema:
          type: string
          enum:
          - russian-point
          - tripeaks
        required: true
      tags:
      - Games
      security:
      - bearer: []
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameInfo'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/games/{game}/calendar:
    get:
      operationId: getCalendar
      summary: Read a month of dailies, with my status on each
      parameters:
      - in: path
        name: game
        schema:
          type: string
          enum:
          - russian-point
          - tripeaks
        required: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[1-9][0-9]{3}-(0[1-9]|1[0-2])$
          minLength: 1
        description: YYYY-MM. Left out, this month.
      tags:
      - Daily
      security:
      - bearer: []
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/games/{game}/daily:
    get:
      operationId: getDaily
      description: 'To play it, create a session with `deal: "daily"`.'
      summary: Read today's daily, with my status and streak
      parameters:
      - in: path
        name: game
        schema:
          type: string
          enum:
          - russian-point
          - tripeaks
        required: true
      tags:
      - Daily
      security:
      - bearer: []
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Daily'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/games/{game}/daily/{date}:
    get:
      operationId: getDailyByDate
      summary: Read the daily of a date up to today
      parameters:
      - in: path
        name: date
        schema:
          type: string
          format: date
        required: true
      - in: path
        name: game
        schema:
          type: string
          enum:
          - russian-point
          - tripeaks
        required: true
      tags:
      - Daily
      security:
      - bearer: []
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Daily'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/games/{game}/deals/{number}:
    get:
      operationId: getDeal
      summary: Find out whether a deal can be won, and how hard it is
      parameters:
      - in: path
        name: game
        schema:
          type: string
          enum:
          - russian-point
          - tripeaks
        required: true
      - in: path
        name: number
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: true
      tags:
      - Games
      security:
      - bearer: []
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DealVerdict'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/games/{game}/leaderboards/{board}:
    get:
      operationId: getLeaderboard
      description: 'No two rows share a rank: of equal scores, the earlier one comes
        first.'
      summary: Read a page of a leaderboard, with my rank
      parameters:
      - in: query
        name: around
        schema:
          enum:
          - me
          type: string
          minLength: 1
        description: The rows around mine, or the top if I have none.
      - in: path
        name: board
        schema:
          type: string
          enum:
          - daily
          - wins
          - streak
          - best_run
        required: true
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 200
          minLength: 1
        description: Set by the `next` URL.
      - in: query
        name: date
        schema:
          type: string
          format: date
        description: The day, or any day of the week or month. Left out, today.
      - in: query
        name: face_up
        schema:
          type: boolean
          default: false
        description: The modes never share a board.
      - in: path
        name: game
        schema:
          type: string
          enum:
          - russian-point
          - tripeaks
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
        description: Rows on a page.
      - in: query
        name: period
        schema:
          enum:
          - all
          - current
          - day
          - month
          - week
          type: string
          minLength: 1
        description: '`wins`: all (the default), week or month. `streak`: current
          (the default) or all.'
      tags:
      - Rankings
      security:
      - bearer: []
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/me:
    get:
      operationId: getMe
      summary: Read my account
      tags:
      - Accounts
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
    patch:
      operationId: updateMe
      summary: Change my name or email address
      tags:
      - Accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProfileRequest'
            examples:
              Rename:
                value:
                  username: player two
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSONOrWrongPassword'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '403':
          $ref: '#/components/responses/AccountRequired'
        '409':
          $ref: '#/components/responses/EmailTakenOrUsernameTaken'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
    delete:
      operationId: deleteMe
      description: Its games, results and leaderboard places go with it. This cannot
        be undone.
      summary: Delete my account
      tags:
      - Accounts
      security:
      - bearer: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '403':
          $ref: '#/components/responses/OperatorAccount'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/me/export:
    get:
      operationId: exportMyData
      summary: Download all that the service keeps about me
      tags:
      - Accounts
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/me/settings:
    get:
      operationId: getSettings
      summary: Read my settings
      tags:
      - Accounts
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settings'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
    patch:
      operationId: updateSettings
      summary: Change my settings
      tags:
      - Accounts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettingsRequest'
            examples:
              Face up:
                value:
                  face_up: true
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settings'
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSON'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/me/stats:
    get:
      operationId: getStats
      summary: Read my statistics, by game and mode
      tags:
      - Rankings
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Stats'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/me/tokens:
    get:
      operationId: listTokens
      summary: List my sign-ins, newest first
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 200
          minLength: 1
        description: Set by the `next` URL.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
        description: Rows on a page.
      tags:
      - Accounts
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenPage'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/me/tokens/{id}:
    delete:
      operationId: revokeToken
      summary: Revoke one of my sign-ins
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - Accounts
      security:
      - bearer: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/sessions:
    get:
      operationId: listSessions
      summary: List my games, newest first
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          maxLength: 200
          minLength: 1
        description: Set by the `next` URL.
      - in: query
        name: game
        schema:
          enum:
          - russian-point
          - tripeaks
          type: string
          minLength: 1
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 100
          minimum: 1
          default: 20
        description: Rows on a page.
      - in: query
        name: status
        schema:
          enum:
          - playing
          - stuck
          - won
          - abandoned
          - open
          type: string
          minLength: 1
        description: '`open` is playing or stuck.'
      tags:
      - Sessions
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionPage'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
    post:
      operationId: createSession
      description: The status is 200, not 201, if this resumes my daily or repeats
        an `Idempotency-Key`.
      summary: Start a game
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        description: Up to 200 ASCII characters. A repeat gets the game that the first
          try started.
      tags:
      - Sessions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSessionRequest'
            examples:
              A proved deal:
                value:
                  game: russian-point
                  deal: winnable
                  difficulty: easy
              The daily:
                value:
                  game: tripeaks
                  deal: daily
              By number:
                value:
                  game: tripeaks
                  number: 1
                  face_up: true
        required: true
      security:
      - bearer: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSON'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '403':
          $ref: '#/components/responses/AccountRequired'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/IdempotencyKeyReusedOrTooManyOpenGames'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailableOrNoDealReady'
  /api/v1/sessions/{id}:
    get:
      operationId: getSession
      summary: Read one of my games
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - Sessions
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/sessions/{id}/abandon:
    post:
      operationId: abandon
      summary: Give a game up for good
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - Sessions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            examples:
              Give up:
                value:
                  version: 5
        required: true
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSON'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOverOrStaleVersion'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/sessions/{id}/hint:
    post:
      operationId: getHint
      description: Each request is counted for good, and leaves `version` alone.
      summary: Ask for a hint
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - Sessions
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOver'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/sessions/{id}/moves:
    post:
      operationId: makeMoves
      description: |-
        An exact repeat of the last applied request gets the same reply and changes nothing, so a lost reply is safe
        to retry. The same holds for undo, redo and abandon.
      summary: 'Play moves: all of them, or none'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - Sessions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MovesRequest'
            examples:
              A tap, a drag and a draw:
                value:
                  version: 0
                  moves:
                  - AS
                  - 3C>6
                  - draw
        required: true
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
              examples:
                Russian Point after one move:
                  value:
                    id: 6f1c0b9e-3d52-4c8a-9a57-1e2f4b6d8c30
                    game: russian-point
                    deal: number
                    number: 1
                    date: null
                    face_up: false
                    difficulty: null
                    ranked: false
                    status: playing
                    version: 1
                    move_count: 1
                    redo_count: 0
                    hints: 0
                    undos: 0
                    started_at: '2026-01-01T12:00:00Z'
                    updated_at: '2026-01-01T12:00:00Z'
                    finished_at: null
                    time_ms: null
                    board:
                      piles:
                      - - 9D
                      - - null
                        - null
                        - QD
                      - - null
                        - null
                        - null
                        - null
                        - JS
                      - - null
                        - null
                        - null
                        - null
                        - null
                        - null
                        - AS
                      - - null
                        - null
                        - null
                        - 3H
                      - - null
                        - null
                        - 3C
                      - - 4C
                      foundations:
                        C: 0
                        D: 0
                        H: 1
                        S: 0
                      stock: 27
                    legal_moves:
                    - 3C>6
                    - AS>f
                    - draw
                    events:
                    - type: move
                      cards:
                      - AH
                      from: '4'
                      to: f
                    - type: flip
                      card: 3H
                      at: '4'
                TriPeaks after one move:
                  value:
                    id: 6f1c0b9e-3d52-4c8a-9a57-1e2f4b6d8c30
                    game: tripeaks
                    deal: number
                    number: 1
                    date: null
                    face_up: false
                    difficulty: null
                    ranked: false
                    status: playing
                    version: 1
                    move_count: 1
                    redo_count: 0
                    hints: 0
                    undos: 0
                    started_at: '2026-01-01T12:00:00Z'
                    updated_at: '2026-01-01T12:00:00Z'
                    finished_at: null
                    time_ms: null
                    board:
                      tableau:
                      - position: 0
                        card: null
                        free: false
                      - position: 1
                        card: null
                        free: false
                      - position: 2
                        card: null
                        free: false
                      - position: 3
                        card: null
                        free: false
                      - position: 4
                        card: null
                        free: false
                      - position: 5
                        card: null
                        free: false
                      - position: 6
                        card: null
                        free: false
                      - position: 7
                        card: null
                        free: false
                      - position: 8
                        card: null
                        free: false
                      - position: 9
                        card: null
                        free: false
                      - position: 10
                        card: null
                        free: false
                      - position: 11
                        card: null
                        free: false
                      - position: 12
                        card: null
                        free: false
                      - position: 13
                        card: null
                        free: false
                      - position: 14
                        card: null
                        free: false
                      - position: 15
                        card: null
                        free: false
                      - position: 16
                        card: null
                        free: false
                      - position: 17
                        card: null
                        free: false
                      - position: 18
                        card: 9D
                        free: true
                      - position: 19
                        card: QD
                        free: true
                      - position: 20
                        card: JS
                        free: true
                      - position: 21
                        card: AS
                        free: true
                      - position: 22
                        card: AH
                        free: true
                      - position: 24
                        card: 4C
                        free: true
                      - position: 25
                        card: 5C
                        free: true
                      - position: 26
                        card: TS
                        free: true
                      - position: 27
                        card: QH
                        free: true
                      waste: 3C
                      stock: 23
                      run: 1
                      best_run: 1
                    legal_moves:
                    - 4C>w
                    - draw
                    events:
                    - type: move
                      cards:
                      - 3C
                      from: '23'
                      to: w
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSONOrMalformedMove'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOverOrStaleVersion'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/IllegalMoveOrTooManyMoves'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/sessions/{id}/redo:
    post:
      operationId: redo
      description: A new move drops whatever was left to redo.
      summary: Play undone moves again
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - Sessions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StepsRequest'
            examples:
              One move on:
                value:
                  version: 4
        required: true
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSON'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOverOrStaleVersion'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/NothingToRedo'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/sessions/{id}/replay:
    get:
      operationId: getReplay
      summary: Read a game's moves with their timings, events and boards
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - Sessions
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/sessions/{id}/review:
    get:
      operationId: getReview
      summary: Find the move that lost a finished game
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - Sessions
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/DailyStillOpenOrGameNotOver'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
  /api/v1/sessions/{id}/undo:
    post:
      operationId: undo
      summary: Take moves back
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - Sessions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StepsRequest'
            examples:
              Two moves back:
                value:
                  version: 3
                  steps: 2
        required: true
      security:
      - bearer: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/InvalidOrMalformedJSON'
        '401':
          $ref: '#/components/responses/InvalidTokenOrNotAuthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOverOrStaleVersion'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/NothingToUndo'
        '429':
          $ref: '#/components/responses/RateLimited'
        '503':
          $ref: '#/components/responses/DatabaseUnavailable'
components:
  responses:
    AccountBanned:
      description: '`account_banned`: This account is banned.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - account_banned
          example:
            type: urn:solitaire:problem:account_banned
            title: This account is banned.
            status: 403
            code: account_banned
            detail: This account is banned.
    AccountRequired:
      description: '`account_required`: This needs a registered account, not a guest.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - account_required
          example:
            type: urn:solitaire:problem:account_required
            title: This needs a registered account, not a guest.
            status: 403
            code: account_required
            detail: This needs a registered account, not a guest.
    BodyTooLarge:
      description: '`body_too_large`: The body is too large.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - body_too_large
          example:
            type: urn:solitaire:problem:body_too_large
            title: The body is too large.
            status: 413
            code: body_too_large
            detail: The body is too large.
    DailyStillOpenOrGameNotOver:
      description: |-
        `daily_still_open`: A daily has no review until its board closes.

        `game_not_over`: Only a won or abandoned game has a review.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - daily_still_open
                  - game_not_over
          example:
            type: urn:solitaire:problem:daily_still_open
            title: A daily has no review until its board closes.
            status: 409
            code: daily_still_open
            detail: A daily has no review until its board closes.
    DatabaseUnavailable:
      description: '`database_unavailable`: The database is unavailable. Send the
        same request again.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - database_unavailable
          example:
            type: urn:solitaire:problem:database_unavailable
            title: The database is unavailable. Send the same request again.
            status: 503
            code: database_unavailable
            detail: The database is unavailable. Send the same request again.
            retry_after: 2
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    DatabaseUnavailableOrNoDealReady:
      description: |-
        `database_unavailable`: The database is unavailable. Send the same request again.

        `no_deal_ready`: No proved deal is ready yet. Try again in a moment.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - database_unavailable
                  - no_deal_ready
          example:
            type: urn:solitaire:problem:database_unavailable
            title: The database is unavailable. Send the same request again.
            status: 503
            code: database_unavailable
            detail: The database is unavailable. Send the same request again.
            retry_after: 2
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    EmailTakenOrUsernameTaken:
      description: |-
        `email_taken`: That address belongs to another account.

        `username_taken`: That name, or one that looks like it, is taken.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - email_taken
                  - username_taken
          example:
            type: urn:solitaire:problem:email_taken
            title: That address belongs to another account.
            status: 409
            code: email_taken
            detail: That address belongs to another account.
            errors: {}
    GameOver:
      description: '`game_over`: The game is over and takes no more changes.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - game_over
          example:
            type: urn:solitaire:problem:game_over
            title: The game is over and takes no more changes.
            status: 409
            code: game_over
            detail: The game is over and takes no more changes.
    GameOverOrStaleVersion:
      description: |-
        `game_over`: The game is over and takes no more changes.

        `stale_version`: The game has changed. Go on from `session`.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - game_over
                  - stale_version
          example:
            type: urn:solitaire:problem:game_over
            title: The game is over and takes no more changes.
            status: 409
            code: game_over
            detail: The game is over and takes no more changes.
    IdempotencyKeyReusedOrTooManyOpenGames:
      description: |-
        `idempotency_key_reused`: This Idempotency-Key was used with another body.

        `too_many_open_games`: Too many games are open. Finish or abandon one.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - idempotency_key_reused
                  - too_many_open_games
          example:
            type: urn:solitaire:problem:idempotency_key_reused
            title: This Idempotency-Key was used with another body.
            status: 409
            code: idempotency_key_reused
            detail: This Idempotency-Key was used with another body.
    IllegalMoveOrTooManyMoves:
      description: |-
        `illegal_move`: The rules do not allow a move.

        `too_many_moves`: The game has as many moves as it may hold. Undo some.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - illegal_move
                  - too_many_moves
          example:
            type: urn:solitaire:problem:illegal_move
            title: The rules do not allow a move.
            status: 422
            code: illegal_move
            detail: The rules do not allow a move.
    Invalid:
      description: '`invalid`: A field is missing or malformed.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - invalid
          example:
            type: urn:solitaire:problem:invalid
            title: A field is missing or malformed.
            status: 400
            code: invalid
            detail: A field is missing or malformed.
            errors: {}
    InvalidCredentials:
      description: '`invalid_credentials`: The name, address or password is wrong.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - invalid_credentials
          example:
            type: urn:solitaire:problem:invalid_credentials
            title: The name, address or password is wrong.
            status: 401
            code: invalid_credentials
            detail: The name, address or password is wrong.
    InvalidOrInvalidResetTokenOrMalformedJSON:
      description: |-
        `invalid`: A field is missing or malformed.

        `invalid_reset_token`: The reset link is wrong, used or expired.

        `malformed_json`: The body is not a JSON object that this service reads.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - invalid
                  - invalid_reset_token
                  - malformed_json
          example:
            type: urn:solitaire:problem:invalid
            title: A field is missing or malformed.
            status: 400
            code: invalid
            detail: A field is missing or malformed.
            errors: {}
    InvalidOrMalformedJSON:
      description: |-
        `invalid`: A field is missing or malformed.

        `malformed_json`: The body is not a JSON object that this service reads.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - invalid
                  - malformed_json
          example:
            type: urn:solitaire:problem:invalid
            title: A field is missing or malformed.
            status: 400
            code: invalid
            detail: A field is missing or malformed.
            errors: {}
    InvalidOrMalformedJSONOrMalformedMove:
      description: |-
        `invalid`: A field is missing or malformed.

        `malformed_json`: The body is not a JSON object that this service reads.

        `malformed_move`: A move is not in this game's notation.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - invalid
                  - malformed_json
                  - malformed_move
          example:
            type: urn:solitaire:problem:invalid
            title: A field is missing or malformed.
            status: 400
            code: invalid
            detail: A field is missing or malformed.
            errors: {}
    InvalidOrMalformedJSONOrWrongPassword:
      description: |-
        `invalid`: A field is missing or malformed.

        `malformed_json`: The body is not a JSON object that this service reads.

        `wrong_password`: The current password is wrong.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - invalid
                  - malformed_json
                  - wrong_password
          example:
            type: urn:solitaire:problem:invalid
            title: A field is missing or malformed.
            status: 400
            code: invalid
            detail: A field is missing or malformed.
            errors: {}
    InvalidTokenOrNotAuthenticated:
      description: |-
        `invalid_token`: The token is unknown, revoked or expired. Sign in again.

        `not_authenticated`: Send a token as `Authorization: Bearer TOKEN`.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - invalid_token
                  - not_authenticated
          example:
            type: urn:solitaire:problem:invalid_token
            title: The token is unknown, revoked or expired. Sign in again.
            status: 401
            code: invalid_token
            detail: The token is unknown, revoked or expired. Sign in again.
    NotFound:
      description: '`not_found`: There is nothing at this address.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - not_found
          example:
            type: urn:solitaire:problem:not_found
            title: There is nothing at this address.
            status: 404
            code: not_found
            detail: There is nothing at this address.
    NothingToRedo:
      description: '`nothing_to_redo`: There are not that many moves to redo.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - nothing_to_redo
          example:
            type: urn:solitaire:problem:nothing_to_redo
            title: There are not that many moves to redo.
            status: 422
            code: nothing_to_redo
            detail: There are not that many moves to redo.
    NothingToUndo:
      description: '`nothing_to_undo`: There are not that many moves to undo.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - nothing_to_undo
          example:
            type: urn:solitaire:problem:nothing_to_undo
            title: There are not that many moves to undo.
            status: 422
            code: nothing_to_undo
            detail: There are not that many moves to undo.
    OperatorAccount:
      description: '`operator_account`: An operator''s account cannot be deleted through
        the API.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - operator_account
          example:
            type: urn:solitaire:problem:operator_account
            title: An operator's account cannot be deleted through the API.
            status: 403
            code: operator_account
            detail: An operator's account cannot be deleted through the API.
    RateLimited:
      description: '`rate_limited`: Too many requests. Wait for `Retry-After` seconds.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - rate_limited
          example:
            type: urn:solitaire:problem:rate_limited
            title: Too many requests. Wait for `Retry-After` seconds.
            status: 429
            code: rate_limited
            detail: Too many requests. Wait for `Retry-After` seconds.
            retry_after: 60
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    UnsupportedMediaType:
      description: '`unsupported_media_type`: Send the body with `Content-Type: application/json`.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - type: object
              properties:
                code:
                  type: string
                  enum:
                  - unsupported_media_type
          example:
            type: urn:solitaire:problem:unsupported_media_type
            title: 'Send the body with `Content-Type: application/json`.'
            status: 415
            code: unsupported_media_type
            detail: 'Send the body with `Content-Type: application/json`.'
  schemas:
    Calendar:
      type: object
      description: The days of the month that have had a daily, up to today.
      properties:
        game:
          $ref: '#/components/schemas/GameSlug'
        month:
          type: string
        today:
          type: string
          format: date
        days:
          type: array
          items:
            $ref: '#/components/schemas/CalendarDay'
        streak:
          $ref: '#/components/schemas/Streak'
      required:
      - game
      - month
      - today
      - days
      - streak
    CalendarDay:
      type: object
      description: My best attempt at one daily. `ranked` is true if it counts, or
        can still count, for the board and the streak.
      properties:
        date:
          type: string
          format: date
        status:
          type: string
          enum:
          - not_started
          - playing
          - stuck
          - won
          - abandoned
        session:
          oneOf:
          - type: string
            format: uuid
          - type: 'null'
        ranked:
          type: boolean
      required:
      - date
      - status
      - session
      - ranked
    Card:
      type: string
      pattern: ^[A23456789TJQK][CDHS]$
      description: 'Rank, then suit: `TH`.'
    ChangePasswordRequest:
      type: object
      properties:
        current_password:
          type: string
          maxLength: 256
        new_password:
          type: string
          maxLength: 256
      required:
      - current_password
      - new_password
    ConfirmResetRequest:
      type: object
      properties:
        token:
          type: string
          description: From the mail.
          maxLength: 200
        new_password:
          type: string
          maxLength: 256
      required:
      - new_password
      - token
    Daily:
      type: object
      description: '`number` is null until the board closes. `next_reset` is when
        today ends, whichever date was asked for.'
      properties:
        date:
          type: string
          format: date
        status:
          type: string
          enum:
          - not_started
          - playing
          - stuck
          - won
          - abandoned
        session:
          oneOf:
          - type: string
            format: uuid
          - type: 'null'
        ranked:
          type: boolean
        game:
          $ref: '#/components/schemas/GameSlug'
        number:
          oneOf:
          - type: integer
          - type: 'null'
        open:
          type: boolean
        closes_at:
          type: string
          format: date-time
        next_reset:
          type: string
          format: date-time
        streak:
          $ref: '#/components/schemas/Streak'
      required:
      - date
      - status
      - session
      - ranked
      - game
      - number
      - open
      - closes_at
      - next_reset
      - streak
    DealVerdict:
      type: object
      description: |-
        While `pending` is true the worker is searching deeper: ask again in a few seconds.

        Only a winnable deal has a `difficulty` and a `win_rate`, that of a simulated player who sees only face-up cards.
      properties:
        game:
          $ref: '#/components/schemas/GameSlug'
        number:
          type: integer
        verdict:
          type: string
          enum:
          - winnable
          - lost
          - unknown
        pending:
          type: boolean
        difficulty:
          oneOf:
          - type: string
            enum:
            - easy
            - medium
            - hard
          - type: 'null'
        win_rate:
          oneOf:
          - type: number
          - type: 'null'
      required:
      - game
      - number
      - verdict
      - pending
      - difficulty
      - win_rate
    Event:
      oneOf:
      - $ref: '#/components/schemas/MoveEvent'
      - $ref: '#/components/schemas/FlipEvent'
      - $ref: '#/components/schemas/HideEvent'
      discriminator:
        propertyName: type
        mapping:
          move: '#/components/schemas/MoveEvent'
          flip: '#/components/schemas/FlipEvent'
          hide: '#/components/schemas/HideEvent'
    Export:
      type: object
      properties:
        user:
          $ref: '#/components/schemas/User'
        tokens:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        sessions:
          type: array
          items:
            $ref: '#/components/schemas/ExportedSession'
        stats:
          type: array
          items:
            $ref: '#/components/schemas/ModeStats'
      required:
      - user
      - tokens
      - sessions
      - stats
    ExportedResult:
      type: object
      properties:
        ranked:
          type: boolean
        moves:
          type: integer
        time_ms:
          type: integer
        best_run:
          type: integer
        flagged:
          type: boolean
        voided:
          type: boolean
      required:
      - ranked
      - moves
      - time_ms
      - best_run
      - flagged
      - voided
    ExportedSession:
      type: object
      description: '`moves` are those that stand, and `move_times_ms` count from the
        start of the game.'
      properties:
        id:
          type: string
          format: uuid
        game:
          $ref: '#/components/schemas/GameSlug'
        deal:
          type: string
          enum:
          - random
          - winnable
          - daily
          - number
        number:
          oneOf:
          - type: integer
          - type: 'null'
        date:
          oneOf:
          - type: string
            format: date
          - type: 'null'
        face_up:
          type: boolean
        difficulty:
          oneOf:
          - type: string
            enum:
            - easy
            - medium
            - hard
          - type: 'null'
        ranked:
          type: boolean
        status:
          type: string
          enum:
          - playing
          - stuck
          - won
          - abandoned
        version:
          type: integer
        move_count:
          type: integer
        redo_count:
          type: integer
        hints:
          type: integer
        undos:
          type: integer
        started_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
        finished_at:
          oneOf:
          - type: string
            format: date-time
          - type: 'null'
        time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        moves:
          type: array
          items:
            type: string
        move_times_ms:
          type: array
          items:
            type: integer
        undone_moves:
          type: array
          items:
            type: string
        result:
          oneOf:
          - $ref: '#/components/schemas/ExportedResult'
          - type: 'null'
      required:
      - id
      - game
      - deal
      - number
      - date
      - face_up
      - difficulty
      - ranked
      - status
      - version
      - move_count
      - redo_count
      - hints
      - undos
      - started_at
      - updated_at
      - finished_at
      - time_ms
      - moves
      - move_times_ms
      - undone_moves
      - result
    FlipEvent:
      type: object
      description: The top card of a slot turns face up.
      properties:
        type:
          type: string
          enum:
          - flip
        card:
          $ref: '#/components/schemas/Card'
        at:
          type: string
      required:
      - type
      - card
      - at
    Foundations:
      type: object
      description: 'The rank that each suit has reached: 0 for none, 13 for the King.'
      properties:
        C:
          type: integer
        D:
          type: integer
        H:
          type: integer
        S:
          type: integer
      required:
      - C
      - D
      - H
      - S
    GameInfo:
      type: object
      description: '`rules` is paragraphs of plain text. `options` names the player
        settings that affect the game.'
      properties:
        slug:
          $ref: '#/components/schemas/GameSlug'
        name:
          type: string
        rules:
          type: array
          items:
            type: string
        notation:
          type: string
        options:
          type: array
          items:
            type: string
        always_winnable:
          type: boolean
        leaderboards:
          type: array
          items:
            type: string
        geometry:
          $ref: '#/components/schemas/Geometry'
      required:
      - slug
      - name
      - rules
      - notation
      - options
      - always_winnable
      - leaderboards
      - geometry
    GameInfoPage:
      type: object
      description: '`next` is the URL of the next page, or null on the last one.'
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/GameInfo'
        next:
          oneOf:
          - type: string
          - type: 'null'
      required:
      - results
      - next
    GameSlug:
      type: string
      enum:
      - russian-point
      - tripeaks
    Geometry:
      type: object
      description: Events and moves name these slots by id. Later slots lie on top
        of earlier ones.
      properties:
        slots:
          type: array
          items:
            $ref: '#/components/schemas/Slot'
      required:
      - slots
    HideEvent:
      type: object
      description: An undo turns the top card of a slot face down again.
      properties:
        type:
          type: string
          enum:
          - hide
        at:
          type: string
      required:
      - type
      - at
    Hint:
      type: object
      description: |-
        Advice for the position at `version`. `move` is null if no move is of any use.

        `verdict` is null when the hint uses only visible cards. In a lost position `undo_to_winnable` is the fewest undos
        that bring back a winnable game, or null if the deal never was. `hints` is the game's count, this one included.
      properties:
        move:
          oneOf:
          - type: string
          - type: 'null'
        verdict:
          oneOf:
          - type: string
            enum:
            - winnable
            - lost
            - unknown
          - type: 'null'
        undo_to_winnable:
          oneOf:
          - type: integer
          - type: 'null'
        version:
          type: integer
        hints:
          type: integer
      required:
      - move
      - verdict
      - undo_to_winnable
      - version
      - hints
    Leaderboard:
      type: object
      description: '`date` is the first day of the period. `me` is null unless I am
        signed in and on the board.'
      properties:
        game:
          $ref: '#/components/schemas/GameSlug'
        board:
          type: string
        period:
          type: string
        date:
          oneOf:
          - type: string
            format: date
          - type: 'null'
        face_up:
          type: boolean
        total:
          type: integer
        me:
          oneOf:
          - $ref: '#/components/schemas/LeaderboardRow'
          - type: 'null'
        results:
          type: array
          items:
            $ref: '#/components/schemas/LeaderboardRow'
        next:
          oneOf:
          - type: string
          - type: 'null'
      required:
      - game
      - board
      - period
      - date
      - face_up
      - total
      - me
      - results
      - next
    LeaderboardRow:
      type: object
      description: '`daily` rows have `hints`, `time_ms` and `moves`. Any other board''s
        have the one field named after it.'
      properties:
        rank:
          type: integer
        username:
          type: string
        achieved_at:
          type: string
          format: date-time
        hints:
          type: integer
        time_ms:
          type: integer
        moves:
          type: integer
        wins:
          type: integer
        streak:
          type: integer
        best_run:
          type: integer
      required:
      - rank
      - username
      - achieved_at
    LoginRequest:
      type: object
      properties:
        login:
          type: string
          description: The name or the email address.
          maxLength: 254
        password:
          type: string
          maxLength: 256
      required:
      - login
      - password
    Mistake:
      type: object
      description: The move that lost a winnable game, by its index in the replay,
        and one that would have kept the win.
      properties:
        index:
          type: integer
        move:
          type: string
        better_move:
          oneOf:
          - type: string
          - type: 'null'
      required:
      - index
      - move
      - better_move
    ModeStats:
      type: object
      description: |-
        A game is `played` from its first move. It is `lost` if abandoned, voided, or left for seven days.

        `won`, `win_rate` (of won and lost) and the streaks include wins with hints. The times, `fewest_moves` and
        `best_run` leave out games with hints, whose wins have their own records under `assisted`. `daily_streak` is the
        game's, over both modes.
      properties:
        won:
          type: integer
        best_time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        mean_time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        fewest_moves:
          oneOf:
          - type: integer
          - type: 'null'
        best_run:
          oneOf:
          - type: integer
          - type: 'null'
        game:
          $ref: '#/components/schemas/GameSlug'
        face_up:
          type: boolean
        played:
          type: integer
        lost:
          type: integer
        in_progress:
          type: integer
        win_rate:
          oneOf:
          - type: number
          - type: 'null'
        current_streak:
          type: integer
        best_streak:
          type: integer
        daily_streak:
          $ref: '#/components/schemas/Streak'
        assisted:
          $ref: '#/components/schemas/WinRecords'
      required:
      - won
      - best_time_ms
      - mean_time_ms
      - fewest_moves
      - best_run
      - game
      - face_up
      - played
      - lost
      - in_progress
      - win_rate
      - current_streak
      - best_streak
      - daily_streak
      - assisted
    MoveEvent:
      type: object
      description: Cards go from one slot to another. After an undo, a card that is
        hidden again is null.
      properties:
        type:
          type: string
          enum:
          - move
        cards:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/Card'
            - type: 'null'
        from:
          type: string
        to:
          type: string
      required:
      - type
      - cards
      - from
      - to
    MovesRequest:
      type: object
      properties:
        version:
          type: integer
          maximum: 9007199254740992
          minimum: 0
          format: int64
          description: From the last reply about the game.
        moves:
          type: array
          items:
            type: string
          maxItems: 500
          minItems: 1
      required:
      - moves
      - version
    NewSessionRequest:
      type: object
      properties:
        game:
          enum:
          - russian-point
          - tripeaks
          type: string
        deal:
          enum:
          - random
          - winnable
          - daily
          - number
          type: string
          description: Left out, it follows the setting `winnable`. A game whose deals
            are always proved ignores `random`.
        number:
          type: integer
          maximum: 9007199254740991
          minimum: 1
          format: int64
        date:
          type: string
          format: date
          description: Of a past daily, which is played unranked.
        face_up:
          type: boolean
          description: Left out, it follows the setting.
        difficulty:
          enum:
          - easy
          - medium
          - hard
          type: string
          description: Implies a winnable deal.
      required:
      - game
    Problem:
      type: object
      description: RFC 9457 problem details.
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: 'Stable: branch on this.'
        detail:
          type: string
          description: The cause, for a person to read.
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: What is wrong, by field.
        index:
          type: integer
          description: Of the malformed or illegal move in the batch.
        move:
          type: string
          description: The illegal move.
        rule:
          type: string
          description: The rule that it broke.
        session:
          $ref: '#/components/schemas/Session'
        retry_after:
          type: integer
          description: The same as the Retry-After header.
      required:
      - type
      - title
      - status
      - code
      - detail
    ProfileRequest:
      type: object
      properties:
        username:
          type: string
          description: 2 to 30 letters, digits, spaces or `. _ - '`.
          maxLength: 200
        email:
          oneOf:
          - type:
            - string
            - 'null'
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        current_password:
          type: string
          description: Needed to change the email address.
          maxLength: 256
    RegisterRequest:
      type: object
      properties:
        username:
          type: string
          description: 2 to 30 letters, digits, spaces or `. _ - '`.
          maxLength: 200
        password:
          type: string
          maxLength: 256
        email:
          oneOf:
          - type:
            - string
            - 'null'
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
      required:
      - password
      - username
    Replay:
      oneOf:
      - $ref: '#/components/schemas/RussianPointReplay'
      - $ref: '#/components/schemas/TriPeaksReplay'
      discriminator:
        propertyName: game
        mapping:
          russian-point: '#/components/schemas/RussianPointReplay'
          tripeaks: '#/components/schemas/TriPeaksReplay'
    ReplayMove:
      type: object
      description: '`at_ms` counts from the start of the game.'
      properties:
        move:
          type: string
        at_ms:
          type: integer
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
      required:
      - move
      - at_ms
      - events
    ResetRequest:
      type: object
      properties:
        email:
          type: string
          format: email
          maxLength: 254
      required:
      - email
    Review:
      type: object
      description: '`deal_verdict` is of the first position and `verdict` of the last,
        both with every card known.'
      properties:
        deal_verdict:
          type: string
          enum:
          - winnable
          - lost
          - unknown
        verdict:
          type: string
          enum:
          - winnable
          - lost
          - unknown
        losing_move:
          oneOf:
          - $ref: '#/components/schemas/Mistake'
          - type: 'null'
      required:
      - deal_verdict
      - verdict
      - losing_move
    RussianPointBoard:
      type: object
      description: Each pile reads from bottom to top, with null for a face-down card.
        `stock` is a count.
      properties:
        piles:
          type: array
          items:
            type: array
            items:
              oneOf:
              - $ref: '#/components/schemas/Card'
              - type: 'null'
        foundations:
          $ref: '#/components/schemas/Foundations'
        stock:
          type: integer
      required:
      - piles
      - foundations
      - stock
    RussianPointReplay:
      type: object
      description: The moves that stand. `boards[0]` is the deal, and `boards[i +
        1]` follows `moves[i]`.
      properties:
        id:
          type: string
          format: uuid
        game:
          type: string
          enum:
          - russian-point
        deal:
          type: string
          enum:
          - random
          - winnable
          - daily
          - number
        number:
          oneOf:
          - type: integer
          - type: 'null'
        date:
          oneOf:
          - type: string
            format: date
          - type: 'null'
        face_up:
          type: boolean
        difficulty:
          oneOf:
          - type: string
            enum:
            - easy
            - medium
            - hard
          - type: 'null'
        ranked:
          type: boolean
        status:
          type: string
          enum:
          - playing
          - stuck
          - won
          - abandoned
        version:
          type: integer
        move_count:
          type: integer
        redo_count:
          type: integer
        hints:
          type: integer
        undos:
          type: integer
        started_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
        finished_at:
          oneOf:
          - type: string
            format: date-time
          - type: 'null'
        time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReplayMove'
        boards:
          type: array
          items:
            $ref: '#/components/schemas/RussianPointBoard'
      required:
      - id
      - game
      - deal
      - number
      - date
      - face_up
      - difficulty
      - ranked
      - status
      - version
      - move_count
      - redo_count
      - hints
      - undos
      - started_at
      - updated_at
      - finished_at
      - time_ms
      - moves
      - boards
    RussianPointSession:
      type: object
      description: |-
        A game as its player sees it. `events` tell what this request changed.

        `number` is null for a daily until its board closes. `ranked` marks a first attempt at a deal that the server
        chose. `time_ms` is set once the game is over.
      properties:
        id:
          type: string
          format: uuid
        game:
          type: string
          enum:
          - russian-point
        deal:
          type: string
          enum:
          - random
          - winnable
          - daily
          - number
        number:
          oneOf:
          - type: integer
          - type: 'null'
        date:
          oneOf:
          - type: string
            format: date
          - type: 'null'
        face_up:
          type: boolean
        difficulty:
          oneOf:
          - type: string
            enum:
            - easy
            - medium
            - hard
          - type: 'null'
        ranked:
          type: boolean
        status:
          type: string
          enum:
          - playing
          - stuck
          - won
          - abandoned
        version:
          type: integer
        move_count:
          type: integer
        redo_count:
          type: integer
        hints:
          type: integer
        undos:
          type: integer
        started_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
        finished_at:
          oneOf:
          - type: string
            format: date-time
          - type: 'null'
        time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        board:
          $ref: '#/components/schemas/RussianPointBoard'
        legal_moves:
          type: array
          items:
            type: string
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
      required:
      - id
      - game
      - deal
      - number
      - date
      - face_up
      - difficulty
      - ranked
      - status
      - version
      - move_count
      - redo_count
      - hints
      - undos
      - started_at
      - updated_at
      - finished_at
      - time_ms
      - board
      - legal_moves
      - events
    Session:
      oneOf:
      - $ref: '#/components/schemas/RussianPointSession'
      - $ref: '#/components/schemas/TriPeaksSession'
      discriminator:
        propertyName: game
        mapping:
          russian-point: '#/components/schemas/RussianPointSession'
          tripeaks: '#/components/schemas/TriPeaksSession'
    SessionPage:
      type: object
      description: '`next` is the URL of the next page, or null on the last one.'
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Session'
        next:
          oneOf:
          - type: string
          - type: 'null'
      required:
      - results
      - next
    Settings:
      type: object
      description: Each game's `options` says which of these affect it.
      properties:
        autoplay:
          type: boolean
        auto_complete:
          type: boolean
        winnable:
          type: boolean
        face_up:
          type: boolean
      required:
      - autoplay
      - auto_complete
      - winnable
      - face_up
    SettingsRequest:
      type: object
      properties:
        autoplay:
          type: boolean
          description: Allow taps; if off, only drags move.
        auto_complete:
          type: boolean
          description: Finish a game that is as good as won.
        winnable:
          type: boolean
          description: Make new deals proved ones.
        face_up:
          type: boolean
          description: Show every card, from the next game on.
    SignedIn:
      type: object
      description: The token is shown only this once.
      properties:
        token:
          type: string
        user:
          $ref: '#/components/schemas/User'
      required:
      - token
      - user
    Slot:
      type: object
      description: A place for cards. `x` and `y` are its top left corner, in card
        widths and card heights.
      properties:
        id:
          type: string
        kind:
          type: string
          enum:
          - stock
          - waste
          - foundation
          - pile
          - tableau
        x:
          type: number
        y:
          type: number
        suit:
          oneOf:
          - type: string
          - type: 'null'
        covered_by:
          type: array
          items:
            type: string
      required:
      - id
      - kind
      - x
      - y
      - suit
      - covered_by
    Stats:
      type: object
      description: A row for each mode of each game.
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ModeStats'
        next:
          type: 'null'
      required:
      - results
      - next
    StepsRequest:
      type: object
      properties:
        version:
          type: integer
          maximum: 9007199254740992
          minimum: 0
          format: int64
          description: From the last reply about the game.
        steps:
          type: integer
          maximum: 2000
          minimum: 1
          default: 1
      required:
      - version
    Streak:
      type: object
      description: Ranked daily wins on consecutive dates. `current` falls to 0 when
        a missed day's board closes.
      properties:
        current:
          type: integer
        best:
          type: integer
      required:
      - current
      - best
    TableauCard:
      type: object
      description: A card that remains. `card` is null while it is hidden; `free`
        means that nothing covers it.
      properties:
        position:
          type: integer
        card:
          oneOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
        free:
          type: boolean
      required:
      - position
      - card
      - free
    Token:
      type: object
      description: A sign-in. `device` is its User-Agent; `last_used_at` is right
        to within an hour.
      properties:
        id:
          type: integer
        device:
          type: string
        current:
          type: boolean
        created_at:
          type: string
          format: date-time
        last_used_at:
          type: string
          format: date-time
        expires_at:
          type: string
          format: date-time
      required:
      - id
      - device
      - current
      - created_at
      - last_used_at
      - expires_at
    TokenPage:
      type: object
      description: '`next` is the URL of the next page, or null on the last one.'
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next:
          oneOf:
          - type: string
          - type: 'null'
      required:
      - results
      - next
    TriPeaksBoard:
      type: object
      description: '`stock` is a count. Only a face-up game has `stock_cards`, with
        the next card first.'
      properties:
        tableau:
          type: array
          items:
            $ref: '#/components/schemas/TableauCard'
        waste:
          $ref: '#/components/schemas/Card'
        stock:
          type: integer
        run:
          type: integer
        best_run:
          type: integer
        stock_cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
      required:
      - tableau
      - waste
      - stock
      - run
      - best_run
    TriPeaksReplay:
      type: object
      description: The moves that stand. `boards[0]` is the deal, and `boards[i +
        1]` follows `moves[i]`.
      properties:
        id:
          type: string
          format: uuid
        game:
          type: string
          enum:
          - tripeaks
        deal:
          type: string
          enum:
          - random
          - winnable
          - daily
          - number
        number:
          oneOf:
          - type: integer
          - type: 'null'
        date:
          oneOf:
          - type: string
            format: date
          - type: 'null'
        face_up:
          type: boolean
        difficulty:
          oneOf:
          - type: string
            enum:
            - easy
            - medium
            - hard
          - type: 'null'
        ranked:
          type: boolean
        status:
          type: string
          enum:
          - playing
          - stuck
          - won
          - abandoned
        version:
          type: integer
        move_count:
          type: integer
        redo_count:
          type: integer
        hints:
          type: integer
        undos:
          type: integer
        started_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
        finished_at:
          oneOf:
          - type: string
            format: date-time
          - type: 'null'
        time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReplayMove'
        boards:
          type: array
          items:
            $ref: '#/components/schemas/TriPeaksBoard'
      required:
      - id
      - game
      - deal
      - number
      - date
      - face_up
      - difficulty
      - ranked
      - status
      - version
      - move_count
      - redo_count
      - hints
      - undos
      - started_at
      - updated_at
      - finished_at
      - time_ms
      - moves
      - boards
    TriPeaksSession:
      type: object
      description: |-
        A game as its player sees it. `events` tell what this request changed.

        `number` is null for a daily until its board closes. `ranked` marks a first attempt at a deal that the server
        chose. `time_ms` is set once the game is over.
      properties:
        id:
          type: string
          format: uuid
        game:
          type: string
          enum:
          - tripeaks
        deal:
          type: string
          enum:
          - random
          - winnable
          - daily
          - number
        number:
          oneOf:
          - type: integer
          - type: 'null'
        date:
          oneOf:
          - type: string
            format: date
          - type: 'null'
        face_up:
          type: boolean
        difficulty:
          oneOf:
          - type: string
            enum:
            - easy
            - medium
            - hard
          - type: 'null'
        ranked:
          type: boolean
        status:
          type: string
          enum:
          - playing
          - stuck
          - won
          - abandoned
        version:
          type: integer
        move_count:
          type: integer
        redo_count:
          type: integer
        hints:
          type: integer
        undos:
          type: integer
        started_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
        finished_at:
          oneOf:
          - type: string
            format: date-time
          - type: 'null'
        time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        board:
          $ref: '#/components/schemas/TriPeaksBoard'
        legal_moves:
          type: array
          items:
            type: string
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
      required:
      - id
      - game
      - deal
      - number
      - date
      - face_up
      - difficulty
      - ranked
      - status
      - version
      - move_count
      - redo_count
      - hints
      - undos
      - started_at
      - updated_at
      - finished_at
      - time_ms
      - board
      - legal_moves
      - events
    User:
      type: object
      properties:
        id:
          type: integer
        username:
          type: string
        email:
          oneOf:
          - type: string
          - type: 'null'
        is_guest:
          type: boolean
        created_at:
          type: string
          format: date-time
        settings:
          $ref: '#/components/schemas/Settings'
      required:
      - id
      - username
      - email
      - is_guest
      - created_at
      - settings
    VersionRequest:
      type: object
      properties:
        version:
          type: integer
          maximum: 9007199254740992
          minimum: 0
          format: int64
          description: From the last reply about the game.
      required:
      - version
    WinRecords:
      type: object
      description: Moves include undone ones.
      properties:
        won:
          type: integer
        best_time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        mean_time_ms:
          oneOf:
          - type: integer
          - type: 'null'
        fewest_moves:
          oneOf:
          - type: integer
          - type: 'null'
        best_run:
          oneOf:
          - type: integer
          - type: 'null'
      required:
      - won
      - best_time_ms
      - mean_time_ms
      - fewest_moves
      - best_run
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A token from guest, register or login.
