package dev.nodgate.cli.audit;

import dev.nodgate.api.LogStatus;
import dev.nodgate.cli.commands.DataOption;
import dev.nodgate.cli.commands.JsonOption;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.log.Receipt;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Export, verify, report on and erase from the audit log.",
        subcommands = {Export.class, Verify.class, ShowReport.class, Erase.class})
public final class AuditCommands {
    @Command(description = "Print an action's receipt, which \"audit verify\" checks by itself.")
    void receipt(@Parameters(paramLabel = "ID") UUID id, @Mixin DataOption data) {
        System.out.println(Wire.pretty(data.operator().get("/audit/receipts/" + id, Receipt.class)));
    }

    @Command(name = "rotate-key", description = "Sign with a new key from now on. Old checkpoints still verify.")
    void rotateKey(@Mixin DataOption data, @Mixin JsonOption output) {
        LogStatus status = data.operator().post("/audit/key/rotation", Json.Obj.EMPTY, LogStatus.class);
        output.print(status, () -> "Give your auditors the new key, to add to their key file:\n" + status.key());
    }
}
