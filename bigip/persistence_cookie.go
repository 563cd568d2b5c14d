package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

const cookiePersistences = "ltm/persistence/cookie"

// CookiePersistence keeps a client on one member by means of a cookie. A virtual
// that uses it needs an HTTP profile.
type CookiePersistence struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-cookie" f5:"to=persistence"`
	Description  *string `json:"description,omitempty"`

	Method     CookieMethod `json:"method,omitempty"`
	CookieName *string      `json:"cookieName,omitempty"`
	// Expiration is the cookie's life; 0 makes a session cookie.
	Expiration *time.Duration `json:"expiration,omitempty" f5:"clock"`
	HTTPOnly   *bool          `json:"httponly,omitempty"`
	Secure     *bool          `json:"secure,omitempty"`
	// AlwaysSend sets the cookie in every reply, not only the first.
	AlwaysSend                 *bool            `json:"alwaysSend,omitempty"`
	CookieEncryption           CookieEncryption `json:"cookieEncryption,omitempty"`
	CookieEncryptionPassphrase string           `json:"cookieEncryptionPassphrase,omitempty" trueup:"writeonly,secret" f5:"with=cookieEncryption"`
	// HashLength and HashOffset pick the bytes of the cookie that the hash method uses.
	HashLength *int `json:"hashLength,omitempty"`
	HashOffset *int `json:"hashOffset,omitempty"`

	// Timeout is how long an idle record lasts. It may be [Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"forever"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty"`
	Mirror                  *bool          `json:"mirror,omitempty"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty"`
}

// ObjectID gives the kind and the full path.
func (p CookiePersistence) ObjectID() reconcile.ID {
	return objectID(kindCookie, p.Partition, p.SubPath, p.Name)
}

// CookieMethod is how the persistence cookie comes about.
type CookieMethod string

// The values of [CookieMethod].
const (
	CookieInsert  CookieMethod = "insert"
	CookieHash    CookieMethod = "hash"
	CookiePassive CookieMethod = "passive"
	CookieRewrite CookieMethod = "rewrite"
)

// Values lists the known values.
func (CookieMethod) Values() []string {
	return words(CookieInsert, CookieHash, CookiePassive, CookieRewrite)
}

// CookieEncryption says whether the persistence cookie is encrypted.
type CookieEncryption string

// The values of [CookieEncryption].
const (
	EncryptionDisabled  CookieEncryption = "disabled"
	EncryptionPreferred CookieEncryption = "preferred"
	EncryptionRequired  CookieEncryption = "required"
)

// Values lists the known values.
func (CookieEncryption) Values() []string {
	return words(EncryptionDisabled, EncryptionPreferred, EncryptionRequired)
}

func (d *device) cookiePersistenceKind() reconcile.Kind {
	r := newProfile[CookiePersistence](d, cookiePersistences, persistenceNames)
	return r.kind(reconcile.KindSpec[CookiePersistence]{UniqueKeys: r.uniqueName})
}
