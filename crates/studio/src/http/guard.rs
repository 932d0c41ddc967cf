//! Keeps out other users of the machine, and other sites in the author's browser.

use std::{io, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

/// The page may load and reach only this server, and no other page may frame it. The editor
/// writes its styles into the document.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    font-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The token travels in the address. A cookie would be sent to every other port of the machine.
pub(crate) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    fn objection(&self, request: &Request) -> Option<&'static str> {
        let header = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let host = header(header::HOST).unwrap_or_default();
        // The bundle is the same for everybody, and a stylesheet cannot pass a token on to a font.
        let is_public = request.uri().path().starts_with("/assets/");
        if !self.is_own(host) {
            Some("The studio answers only at 127.0.0.1 and localhost.")
        } else if header(header::ORIGIN).is_some_and(|it| it != format!("http://{host}")) {
            Some("The studio does not answer other sites.")
        } else if !is_public && !self.has_token(request.uri().query().unwrap_or_default()) {
            Some("Open the address that `enabl studio` printed. Its token is new at each launch.")
        } else {
            None
        }
    }

    /// Any other name is another site's, which has pointed it at this machine.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    /// It compares every byte, so that the time taken gives none away.
    fn has_token(&self, query: &str) -> bool {
        let given = query.split('&').find_map(|it| it.strip_prefix("token=")).unwrap_or_default();
        let difference = given.bytes().zip(self.token.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
        given.len() == self.token.len() && difference == 0
    }
}

pub(super) async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.objection(&request) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
