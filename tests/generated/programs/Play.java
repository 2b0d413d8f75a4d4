// Arguments: the service's URL, a token, the date of a closed daily, and a file with a later release's session.

import java.io.File;
import java.time.LocalDate;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Play {
    static final ApiClient client = new ApiClient();

    public static void main(String[] arguments) throws Exception {
        client.updateBaseUri(arguments[0]);
        client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + arguments[1]));
        var accounts = new AccountsApi(client);

        var daily = new DailyApi(client).getDailyByDate(LocalDate.parse(arguments[2]), "tripeaks");
        var listed = new SessionsApi(client).listSessions(null, null, null, null, null, null, null).getResults().get(0);
        System.out.printf("daily %d, session %d%n", daily.getNumber(), listed.getNumber());

        for (var game : new GamesApi(client).listGames(null).getResults()) win(game);

        long wins = new RankingsApi(client).getStats(null).getResults().stream().mapToLong(ModeStats::getWon).sum();
        int exported = accounts.exportMyData().getSessions().size();
        int games = new SessionsApi(client).getHome(null).getGames().size();
        System.out.printf("%d wins, %d sessions exported, %d games at home%n", wins, exported, games);

        var settings = accounts.updateSettings(new SettingsRequest().autoplay(false));
        System.out.printf("autoplay %s, winnable %s%n", onOff(settings.getAutoplay()), onOff(settings.getWinnable()));

        var unknown = client.getObjectMapper().readValue(new File(arguments[3]), Session.class);
        System.out.printf("later: %s, %s%n", unknown.getGame(), unknown.getEvents().get(0).getType());

        copyStorage();
    }

    static void copyStorage() throws Exception {
        var storage = new StorageApi(client);
        var items = storage.listStorage(null, null).getResults();
        for (var item : items) {
            var write = new StoreRequest().value(item.getValue()).version(0L);
            storage.putStoredValue("copy " + item.getKey(), write, null);
        }
        try {
            storage.putStoredValue("6", new StoreRequest().value("late").version(0L), null);
        } catch (ApiException error) {
            var problem = client.getObjectMapper().readValue(error.getResponseBody(), Problem.class);
            long at = problem.getStored().getVersion();
            System.out.printf("%d values copied; refused as %s at version %d%n", items.size(), problem.getCode(), at);
        }
    }

    static void win(GameInfo game) throws Exception {
        var sessions = new SessionsApi(client);
        var wish = new NewSessionRequest().game(game.getSlug()).deal(NewSessionRequest.DealEnum.WINNABLE);
        var session = sessions.createSession(wish.faceUp(game.getOptions().contains("face_up")), null);
        var id = session.getId();
        try {
            sessions.makeMoves(id, new MovesRequest().version(9L).moves(List.of("draw")));
        } catch (ApiException error) {
            var problem = client.getObjectMapper().readValue(error.getResponseBody(), Problem.class);
            long version = problem.getSession().getVersion();
            System.out.printf("%s: refused as %s at version %d%n", game.getSlug(), problem.getCode(), version);
        }
        while (session.getStatus().equals("playing")) {
            var move = sessions.getHint(id, null).getMove();
            session = sessions.makeMoves(id, new MovesRequest().version(session.getVersion()).moves(List.of(move)));
        }
        var ranked = session.getRanked() ? "ranked" : "unranked";
        var replayed = sessions.getReplay(id).getMoves().size() == session.getMoveCount() ? "replayed" : "cut short";
        System.out.printf("%s: %s, %s, and %s%n", game.getSlug(), session.getStatus(), ranked, replayed);
    }

    static String onOff(boolean setting) {
        return setting ? "on" : "off";
    }
}
