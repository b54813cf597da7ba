package dev.slipway.executor.ssh.login;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.work.Connection;
import dev.slipway.executor.control.FailureException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jboss.logging.Logger;

/** An HTTP proxy's CONNECT tunnel to a host's port. The proxy resolves the host's name. */
final class HttpProxy implements Wire {
    private static final Logger LOG = Logger.getLogger(HttpProxy.class);
    private static final Pattern STATUS = Pattern.compile("HTTP/1\\.\\d (\\d{3}).*");
    private static final int LONGEST_HEAD = 1 << 14;

    private final Socket plain;
    private final Socket socket;
    private final byte[] buffer = new byte[1 << 15];

    private HttpProxy(Socket plain, Socket socket) {
        this.plain = plain;
        this.socket = socket;
    }

    /** {@code limit} bounds each wait for the proxy. */
    static Wire reach(Connection.Proxy proxy, Connection target, Duration limit) throws IOException, FailureException {
        byte[] request = request(proxy, target.address());
        String name = "the proxy " + (proxy.host().contains(":") ? "[" + proxy.host() + "]" : proxy.host()) + ":"
                + proxy.port();
        Socket plain = null;
        String status;
        Socket socket;
        try {
            plain = connect(proxy, (int) limit.toMillis());
            socket = proxy.tls() ? secure(plain, proxy) : plain;
            socket.getOutputStream().write(request);
            status = statusLine(socket.getInputStream());
            plain.setSoTimeout(0);
        } catch (IOException e) {
            if (plain != null) {
                close(plain);
            }
            throw RefusedException.unreachable("at " + name + ", " + cause(e));
        }
        Matcher code = STATUS.matcher(status);
        if (code.matches() && code.group(1).startsWith("2")) {
            return new HttpProxy(plain, socket);
        }
        close(plain);
        String answer = RefusedException.quoted(status);
        if (code.matches() && (code.group(1).equals("407") || code.group(1).equals("401"))) {
            String fault = proxy.user() == null ? " wants" : " refused";
            throw new RefusedException(
                    "authentication_failed", name + fault + " proxy_user_name and proxy_user_password: " + answer);
        }
        throw RefusedException.unreachable(name + " did not connect to " + target.address() + ": " + answer);
    }

    private static byte[] request(Connection.Proxy proxy, String address) throws FailureException {
        if (!address.chars().allMatch(character -> character > ' ' && character <= '~')) {
            throw new FailureException(
                    "bad_connection", "A host behind a proxy needs a name in ASCII, with no spaces.");
        }
        String head = "CONNECT " + address + " HTTP/1.1\r\nHost: " + address + "\r\n";
        if (proxy.user() != null) {
            String pair = proxy.user() + ":" + Objects.requireNonNullElse(proxy.password(), "");
            head += "Proxy-Authorization: Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)) + "\r\n";
        }
        return (head + "\r\n").getBytes(ISO_8859_1);
    }

    private static Socket connect(Connection.Proxy proxy, int millis) throws IOException {
        IOException failure = RefusedException.unreachable("the name has no address");
        for (InetAddress address : Dialer.resolve(proxy.host())) {
            Socket socket = new Socket(Proxy.NO_PROXY);
            try {
                socket.setTcpNoDelay(true);
                socket.setSoTimeout(millis);
                socket.connect(new InetSocketAddress(address, proxy.port()), millis);
                return socket;
            } catch (IOException e) {
                close(socket);
                failure = e;
            }
        }
        throw failure;
    }

    private static Socket secure(Socket plain, Connection.Proxy proxy) throws IOException {
        try {
            SSLSocket socket = (SSLSocket)
                    SSLContext.getDefault().getSocketFactory().createSocket(plain, proxy.host(), proxy.port(), true);
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
            socket.startHandshake();
            return socket;
        } catch (NoSuchAlgorithmException e) {
            throw new SSLException(e);
        }
    }

    /** Reads byte by byte, since the host's greeting may follow the head at once. */
    private static String statusLine(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.length() < LONGEST_HEAD) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException("the connection was closed with no answer");
            }
            if (next != '\r') {
                head.append((char) next);
            }
            if (next == '\n') {
                String first = head.substring(0, head.indexOf("\n"));
                if (!STATUS.matcher(first).matches() || head.charAt(head.length() - 2) == '\n') {
                    return first;
                }
            }
        }
        throw new IOException("the answer is not HTTP");
    }

    private static String cause(IOException failure) {
        if (failure instanceof SocketTimeoutException) {
            return "no answer";
        }
        String cause = RefusedException.of(failure).getMessage();
        return failure instanceof SSLException ? "TLS failed: " + cause : cause;
    }

    @Override
    public byte[] read() throws IOException {
        return Arrays.copyOf(buffer, Math.max(socket.getInputStream().read(buffer), 0));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        socket.getOutputStream().write(bytes, offset, length);
    }

    /** Closing the TLS socket would wait for a write that is stuck. */
    @Override
    public void close() {
        close(plain);
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            LOG.debug("The proxy's socket did not close", e);
        }
    }
}
