package dev.nodgate.evidence.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.nodgate.evidence.BadEvidence;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A public key in its written form, {@code NAME+ID+KEY}. */
public record VerifierKey(String name, String id, String encoded) {
    private static final Pattern FORM = Pattern.compile("([^\\s+]+)\\+(\\p{XDigit}{8})\\+(A[A-Za-z0-9+/]{43})");
    private static final byte[] ED25519 = {1};
    private static final byte[] X509_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

    static VerifierKey of(String name, PublicKey key) {
        byte[] x509 = key.getEncoded();
        return of(name, Bytes.concat(ED25519, Arrays.copyOfRange(x509, X509_PREFIX.length, x509.length)));
    }

    private static VerifierKey of(String name, byte[] typed) {
        String id = Hashing.sha256()
                .newHasher()
                .putString(name + "\n", UTF_8)
                .putBytes(typed)
                .hash()
                .toString()
                .substring(0, 8);
        return new VerifierKey(name, id, Base64.getEncoder().encodeToString(typed));
    }

    /** One a line. */
    public static List<VerifierKey> parseAll(String text) {
        List<VerifierKey> keys = SignedNote.linesOf(text)
                .filter(line -> !line.isEmpty())
                .map(VerifierKey::parse)
                .toList();
        if (keys.isEmpty()) throw new BadEvidence("The key file is empty.");
        return keys;
    }

    static VerifierKey parse(String line) {
        Matcher parts = FORM.matcher(line);
        if (!parts.matches()) throw new BadEvidence("The key is not an Ed25519 verifier key, of the form NAME+ID+KEY.");
        byte[] typed = Base64.getDecoder().decode(parts.group(3));
        VerifierKey key = of(parts.group(1), typed);
        if (typed[0] != ED25519[0] || !key.id().equalsIgnoreCase(parts.group(2)))
            throw new BadEvidence("The key is damaged: its id does not match it.");
        return key;
    }

    boolean verifies(String text, byte[] signature) {
        byte[] typed = Base64.getDecoder().decode(encoded);
        byte[] x509 = Bytes.concat(X509_PREFIX, Arrays.copyOfRange(typed, 1, typed.length));
        try {
            Signature ed25519 = Signature.getInstance("Ed25519");
            ed25519.initVerify(KeyFactory.getInstance("Ed25519").generatePublic(new X509EncodedKeySpec(x509)));
            ed25519.update(text.getBytes(UTF_8));
            return ed25519.verify(signature);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return name + "+" + id + "+" + encoded;
    }
}
