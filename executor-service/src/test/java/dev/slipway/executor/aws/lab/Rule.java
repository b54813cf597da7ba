package dev.slipway.executor.aws.lab;

import java.time.Duration;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** How the proxy treats a request. */
@FunctionalInterface
public interface Rule {
    /** {@code moto} passes a request on: to the rule that was added before this one, or else to moto. */
    Reply answer(Request request, Function<Request, Reply> moto) throws InterruptedException;

    /** Answers in the form of the request's service, and moto hears nothing. */
    static Rule error(int status, String code, String message) {
        String error = "<Error><Code>%s</Code><Message>%s</Message></Error>"
                .formatted(code, message.replace("&", "&amp;").replace("<", "&lt;"));
        return (request, moto) -> new Reply(
                status,
                request.parameter("Version").equals("2016-11-15")
                        ? "<Response><Errors>" + error + "</Errors><RequestID>0</RequestID></Response>"
                        : "<ErrorResponse>" + error + "<RequestId>0</RequestId></ErrorResponse>");
    }

    /** The request takes effect, and the connection is then closed. */
    static Rule loseReply() {
        return (request, moto) -> {
            Reply unused = moto.apply(request);
            return Reply.LOST;
        };
    }

    static Rule delay(Duration time) {
        return (request, moto) -> {
            Thread.sleep(time);
            return moto.apply(request);
        };
    }

    static Rule rewrite(UnaryOperator<String> body) {
        return (request, moto) -> moto.apply(request).edited(body);
    }
}
