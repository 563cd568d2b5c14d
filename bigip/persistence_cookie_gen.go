// Code generated from bigip/internal/gen/tables/bigip.txt; DO NOT EDIT.

package bigip

import (
	"time"

	"github.com/trueup/trueup/reconcile"
)

// CookiePersistence keeps a client on one member by means of a cookie. A virtual that uses
// it needs an HTTP profile.
type CookiePersistence struct {
	_ [0]func()

	Name         string       `json:"name,omitempty" trueup:"key"`
	Partition    string       `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string       `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string       `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-cookie" f5:"to=persistence" default:"/Common/cookie"`
	Description  *string      `json:"description,omitempty" trueup:"uninherited" default:""`
	Method       CookieMethod `json:"method,omitempty" default:"insert"`
	CookieName   *string      `json:"cookieName,omitempty" default:""`
	// Expiration is the cookie's life; 0 makes a session cookie.
	Expiration *time.Duration `json:"expiration,omitempty" f5:"lax,clock" default:"0s"`
	HTTPOnly   *bool          `json:"httponly,omitempty" f5:"lax" default:"true"`
	Secure     *bool          `json:"secure,omitempty" f5:"lax" default:"true"`
	// AlwaysSend sets the cookie in every reply, not only the first.
	AlwaysSend                 *bool            `json:"alwaysSend,omitempty" f5:"lax" default:"false"`
	CookieEncryption           CookieEncryption `json:"cookieEncryption,omitempty" default:"disabled"`
	CookieEncryptionPassphrase string           `json:"cookieEncryptionPassphrase,omitempty" trueup:"writeonly,secret" f5:"with=cookieEncryption"`
	// HashLength is how many bytes of the cookie the hash method uses, from HashOffset on.
	HashLength *int `json:"hashLength,omitempty" f5:"lax" default:"0"`
	HashOffset *int `json:"hashOffset,omitempty" f5:"lax" default:"0"`
	// Timeout is how long an idle record lasts. It may be [Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"180s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
	EncryptCookiePoolname   *bool          `json:"encryptCookiePoolname,omitempty" f5:"lax" default:"false"`
}

// ObjectID gives the kind and the full path.
func (o CookiePersistence) ObjectID() reconcile.ID {
	return ObjectID("persistence-cookie", o.Partition, o.SubPath, o.Name)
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
	return []string{"insert", "hash", "passive", "rewrite"}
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
	return []string{"disabled", "preferred", "required"}
}
