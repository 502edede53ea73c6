package dev.nodgate.cli.commands;

import dev.nodgate.api.Operator;
import dev.nodgate.api.SignInMethod;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.login.Provider;
import dev.nodgate.cli.login.SavedSignIn;
import dev.nodgate.events.VisibleText;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "login",
        description =
                "Sign the command line in through the dashboard's identity provider. With none, print a sign-in link.")
public final class Login implements Runnable {
    @Command(name = "logout", description = "Forget that sign-in, and revoke it at the identity provider.")
    public static final class Logout implements Callable<Integer> {
        @Mixin
        private final DataOption data = new DataOption();

        @Override
        public Integer call() throws IOException {
            Optional<SavedSignIn> saved = SavedSignIn.read(data.directory());
            if (saved.isPresent()) saved.get().end(data.directory());
            System.out.println("Signed out.");
            return 0;
        }
    }

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The dashboard. Default: NODGATE_DASHBOARD_URL, or the one that \"up\" started.")
    private @Nullable URI url;

    @Mixin
    private final DataOption data = new DataOption();

    @Override
    public void run() {
        URI dashboard = url == null ? data.dashboardUrl() : url;
        SignInMethod method = new OperatorClient(new Endpoint(dashboard, null)).signInMethod();
        if (method.issuer() == null || method.clientId() == null) {
            if (url != null)
                throw new Failure(dashboard + " has no identity provider; commands use the local operator's token");
            System.out.println("There is no identity provider. Sign a browser in, once, at:\n"
                    + data.operator().signInUrl());
            return;
        }
        SavedSignIn signIn =
                SavedSignIn.obtain(dashboard, new Provider(method.issuer(), method.clientId()), method.scopes());
        Operator operator = new OperatorClient(signIn.endpoint()).whoAmI();
        data.directory().create();
        signIn.save(data.directory());
        System.out.println("Signed in as " + VisibleText.of(operator.name()) + ".");
    }
}
