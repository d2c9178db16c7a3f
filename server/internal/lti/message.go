package lti

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

const (
	ltiClaim      = "https://purl.imsglobal.org/spec/lti/claim/"
	deepLinkClaim = "https://purl.imsglobal.org/spec/lti-dl/claim/"
	scoreScope    = "https://purl.imsglobal.org/spec/lti-ags/scope/score"

	ltiVersion         = "1.3.0"
	resourceLinkLaunch = "LtiResourceLinkRequest"
	deepLinkingLaunch  = "LtiDeepLinkingRequest"

	// clockSkew is how far a platform's clock may be ahead.
	clockSkew = 5 * time.Minute
	longestID = 255
)

// message is what a launch's ID token says.
type message struct {
	jwt.Claims
	Party      *string `json:"azp"`
	Nonce      string  `json:"nonce"`
	Name       string  `json:"name"`
	GivenName  string  `json:"given_name"`
	FamilyName string  `json:"family_name"`
	Email      string  `json:"email"`

	Type       string         `json:"https://purl.imsglobal.org/spec/lti/claim/message_type"`
	Version    string         `json:"https://purl.imsglobal.org/spec/lti/claim/version"`
	Deployment string         `json:"https://purl.imsglobal.org/spec/lti/claim/deployment_id"`
	Target     string         `json:"https://purl.imsglobal.org/spec/lti/claim/target_link_uri"`
	Roles      roles          `json:"https://purl.imsglobal.org/spec/lti/claim/roles"`
	Custom     map[string]any `json:"https://purl.imsglobal.org/spec/lti/claim/custom"`
	Context    struct {
		ID    string `json:"id"`
		Label string `json:"label"`
		Title string `json:"title"`
	} `json:"https://purl.imsglobal.org/spec/lti/claim/context"`
	Link struct {
		ID string `json:"id"`
	} `json:"https://purl.imsglobal.org/spec/lti/claim/resource_link"`
	LIS struct {
		Person string `json:"person_sourcedid"`
	} `json:"https://purl.imsglobal.org/spec/lti/claim/lis"`
	Grades struct {
		Scopes   []string `json:"scope"`
		LineItem string   `json:"lineitem"`
	} `json:"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"`
	Picking picking `json:"https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"`
}

// picking is what a deep-linking request allows.
type picking struct {
	ReturnURL string   `json:"deep_link_return_url"`
	Types     []string `json:"accept_types"`
	Multiple  bool     `json:"accept_multiple"`
	// LineItems is nil if the platform does not say whether a link can have a grade.
	LineItems *bool `json:"accept_lineitem"`
	// Data goes back as it came.
	Data json.RawMessage `json:"data,omitempty"`
}

func unproven(format string, args ...any) error {
	return site.Refuse(http.StatusUnauthorized, "The launch was refused: "+format+".", args...)
}

// verify reads an ID token, if the platform has signed it for the login that has this nonce.
func (t *Tool) verify(ctx context.Context, p platform, idToken, nonce string) (m message, err error) {
	token, err := jose.ParseSignedCompact(idToken, []jose.SignatureAlgorithm{jose.RS256})
	if err != nil {
		return m, unproven("its id_token is not a JWT signed with RS256")
	}
	keyID := token.Signatures[0].Header.KeyID
	if keyID == "" {
		return m, unproven("it does not name the key that signed it")
	}
	key, err := t.keySets.of(p).key(ctx, t.client, p.KeysURL, keyID, time.Now())
	if errors.Is(err, errUnknownKey) {
		return m, unproven("it names the key %.80q, which %s does not publish", keyID, p.Product())
	} else if err != nil {
		return m, site.Refuse(http.StatusBadGateway, "The launch could not be checked, as the keys of %s could not be fetched: %v.", p.Product(), err)
	}
	payload, err := token.Verify(key)
	if err != nil {
		return m, unproven("its signature is wrong")
	}
	if err := json.Unmarshal(payload, &m); err != nil {
		return m, unproven("its claims cannot be read (%v)", err)
	}
	return m, cmp.Or(m.checkToken(p, nonce, time.Now()), m.checkLTI())
}

// checkToken follows section 5.1.3 of the 1EdTech Security Framework.
func (m message) checkToken(p platform, nonce string, now time.Time) error {
	isOther := func(audience string) bool { return audience != p.ClientID }
	switch {
	case m.Issuer != p.Issuer:
		return unproven("its issuer is %.200q, and the registration has %q", m.Issuer, p.Issuer)
	case len(m.Audience) == 0 || slices.ContainsFunc(m.Audience, isOther):
		return unproven("its audience is not the registration’s client ID alone")
	case m.Party != nil && isOther(*m.Party):
		return unproven("its authorized party is not the registration’s client ID")
	case m.Expiry == nil || m.IssuedAt == nil:
		return unproven("it does not say when it was issued and when it expires")
	case !now.Before(m.Expiry.Time()):
		return unproven("it has expired. Open the link again. If this goes on, the clock of this site or of %s is wrong", p.Product())
	case m.IssuedAt.Time().After(now.Add(clockSkew)) || m.NotBefore.Time().After(now.Add(clockSkew)):
		return unproven("it is dated in the future. The clock of this site or of %s is wrong", p.Product())
	case m.Nonce != nonce:
		return unproven("its nonce is not this login’s, so it may be a replay")
	}
	return nil
}

// checkLTI sees that it has the claims which the core and deep-linking specifications require.
func (m message) checkLTI() error {
	switch {
	case m.Version != ltiVersion:
		return unproven("its LTI version is %.20q, not %s", m.Version, ltiVersion)
	case m.Type != resourceLinkLaunch && m.Type != deepLinkingLaunch:
		return unproven("its message type is %.80q, which Warpglass does not take", m.Type)
	case !isID(m.Deployment):
		return unproven("it has no valid deployment ID")
	case m.Context.ID != "" && !isID(m.Context.ID):
		return unproven("it has no valid course ID")
	case m.Type == deepLinkingLaunch:
		if err := checkURL(m.Picking.ReturnURL); err != nil {
			return unproven("its deep_link_return_url %v", err)
		}
	case !isID(m.Subject):
		return unproven("it does not say who you are")
	case m.Roles == nil:
		return unproven("it has no roles claim")
	case !isID(m.Link.ID):
		return unproven("it has no valid resource link ID")
	case m.Target == "":
		return unproven("it has no target_link_uri")
	}
	return nil
}

func isID(id string) bool {
	return id != "" && len(id) <= longestID && !strings.ContainsRune(id, 0)
}

func (m message) name() string {
	return cmp.Or(oneLine(m.Name, store.LongestName), oneLine(m.GivenName+" "+m.FamilyName, store.LongestName))
}

// studentID is the custom parameter of that name if there is one, and else the student information system's.
func (m message) studentID() string {
	id, isCustom := m.Custom["student_id"].(string)
	if !isCustom {
		id = m.LIS.Person
	}
	// A variable that the platform has no value for comes as its own name.
	if strings.HasPrefix(id, "$") {
		return ""
	}
	return oneLine(id, store.LongestIdentifier)
}
