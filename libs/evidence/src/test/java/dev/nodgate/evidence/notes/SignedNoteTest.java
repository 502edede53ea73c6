package dev.nodgate.evidence.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nodgate.evidence.tree.Frontier;
import java.security.GeneralSecurityException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SignedNoteTest {
    /** The example of the C2SP signed-note specification. */
    private static final List<VerifierKey> KEY =
            VerifierKey.parseAll("example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k");

    private static final String NOTE = """
            This is an example message.

            — example.com/foo Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=
            """;

    @Test
    void theSpecificationsExampleVerifiesHoweverItWasSaved() {
        for (String saved : List.of(
                NOTE, "\uFEFF" + NOTE.replace("\n", "\r\n") + "\r\n", NOTE.strip(), NOTE + "— witness AAAAAAA=\n")) {
            assertThat(SignedNote.open(saved, KEY).text()).isEqualTo("This is an example message.\n");
        }
        assertThatThrownBy(() -> SignedNote.open(NOTE.replace("an ex", "no ex"), KEY))
                .hasMessageContaining("signature is wrong");
    }

    @Test
    void aCheckpointOpensOnlyWithItsOwnKeyAndOrigin() throws GeneralSecurityException {
        var key = SigningKey.restore(SigningKey.generate("log").save());
        var checkpoint = Checkpoint.of("log", new Frontier());
        String note = key.sign(checkpoint.text());

        assertThat(Checkpoint.open(note, List.of(KEY.get(0), key.verifier()))).isEqualTo(checkpoint);
        assertThatThrownBy(() ->
                        Checkpoint.open(note, List.of(SigningKey.generate("log").verifier())))
                .hasMessageContaining("not signed by this key");
        assertThatThrownBy(() -> Checkpoint.open(key.sign("other" + checkpoint.text()), List.of(key.verifier())))
                .hasMessageContaining("another log");
    }

    @Test
    void aNoteThatEndsAtItsGapIsRefused() {
        assertThatThrownBy(() -> SignedNote.open("\u001e", List.of())).hasMessageContaining("not a signed note");
    }
}
