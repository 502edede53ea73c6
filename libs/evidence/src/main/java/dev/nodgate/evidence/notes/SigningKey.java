package dev.nodgate.evidence.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.nodgate.evidence.BadEvidence;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** A key pair. It is saved as its verifier key and, on the next line, its private half in PKCS #8. */
public final class SigningKey {
    private final VerifierKey verifier;
    private final PrivateKey secret;

    private SigningKey(VerifierKey verifier, PrivateKey secret) {
        this.verifier = verifier;
        this.secret = secret;
    }

    public static SigningKey generate(String name) throws GeneralSecurityException {
        KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        return new SigningKey(
                VerifierKey.parse(VerifierKey.of(name, pair.getPublic()).toString()), pair.getPrivate());
    }

    public static SigningKey restore(String saved) throws GeneralSecurityException {
        List<String> lines = SignedNote.linesOf(saved).toList();
        if (lines.size() != 2) throw new BadEvidence("The signing key's file is damaged.");
        var pkcs8 = new PKCS8EncodedKeySpec(Base64.getDecoder().decode(lines.get(1)));
        return new SigningKey(
                VerifierKey.parse(lines.get(0)),
                KeyFactory.getInstance("Ed25519").generatePrivate(pkcs8));
    }

    public String save() {
        return verifier + "\n" + Base64.getEncoder().encodeToString(secret.getEncoded()) + "\n";
    }

    public VerifierKey verifier() {
        return verifier;
    }

    /** The text must end in a line break. */
    public String sign(String text) throws GeneralSecurityException {
        Signature ed25519 = Signature.getInstance("Ed25519");
        ed25519.initSign(secret);
        ed25519.update(text.getBytes(UTF_8));
        byte[] signature = Bytes.concat(HexFormat.of().parseHex(verifier.id()), ed25519.sign());
        return text + "\n" + SignedNote.MARK + verifier.name() + " "
                + Base64.getEncoder().encodeToString(signature) + "\n";
    }
}
