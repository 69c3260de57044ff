//! An S3 bucket, over the program's own HTTP client.

use std::env;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{Request, Response};
use http_body_util::{BodyExt, Full};
use moonspire_signalling::web_url;
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse,
    HttpResponseBody, HttpService,
};
use object_store::prefix::PrefixStore;
use object_store::{ClientOptions, RetryConfig};
use tokio::sync::Semaphore;

use super::OpenError;

/// Each request holds a blocking thread, and reading the page's files needs some of those too.
static REQUESTS: Semaphore = Semaphore::const_new(64);

/// Keys are required, since without them `object_store` would ask a cloud's metadata address.
pub fn open(
    bucket: &str,
    prefix: &str,
    http: ureq::Agent,
) -> Result<PrefixStore<AmazonS3>, OpenError> {
    let variable = |name: &&str| Some(env::var(name).ok()?.trim().to_owned());
    let first_of = |names: &[&str]| names.iter().filter_map(variable).find(|it| !it.is_empty());
    let required = |name| first_of(&[name]).ok_or(OpenError::MissingKey(name));
    // A player is waiting, and has a long link to fall back on.
    let retry = RetryConfig {
        max_retries: 2,
        retry_timeout: Duration::from_secs(3),
        ..RetryConfig::default()
    };
    let mut builder = AmazonS3Builder::new()
        .with_bucket_name(bucket)
        .with_access_key_id(required("AWS_ACCESS_KEY_ID")?)
        .with_secret_access_key(required("AWS_SECRET_ACCESS_KEY")?)
        .with_retry(retry)
        .with_http_connector(Client(http));
    if let Some(token) = first_of(&["AWS_SESSION_TOKEN"]) {
        builder = builder.with_token(token);
    }
    if let Some(region) = first_of(&["AWS_REGION", "AWS_DEFAULT_REGION"]) {
        builder = builder.with_region(region);
    }
    if let Some(text) = first_of(&["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT"]) {
        let endpoint = web_url(&text).map_err(|_| OpenError::BadEndpoint(text))?;
        builder = builder.with_allow_http(true).with_endpoint(endpoint);
    }
    Ok(PrefixStore::new(builder.build()?, prefix))
}

/// Saves building a second client, and trusts the same authorities as the rest of the program.
#[derive(Clone, Debug)]
struct Client(ureq::Agent);

impl HttpConnector for Client {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.clone()))
    }
}

#[async_trait::async_trait]
impl HttpService for Client {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let (head, body) = request.into_parts();
        let body = body.collect().await?.to_bytes();
        let (http, permit) = (self.0.clone(), REQUESTS.acquire().await);
        let exchange = move || {
            let _held = permit;
            let response = match head.method.is_safe() {
                true => http.run(Request::from_parts(head, ())),
                false => http.run(Request::from_parts(head, &body[..])),
            };
            let (head, mut body) = response?.into_parts();
            let body = Full::new(Bytes::from(body.read_to_vec()?));
            let body = HttpResponseBody::new(body.map_err(|never| match never {}));
            Ok::<_, ureq::Error>(Response::from_parts(head, body))
        };
        let outcome = tokio::task::spawn_blocking(exchange).await;
        let outcome = outcome.map_err(|error| HttpError::new(HttpErrorKind::Unknown, error))?;
        // This kind is always tried again, which is safe because every write is conditional.
        outcome.map_err(|error| HttpError::new(HttpErrorKind::Request, error))
    }
}
