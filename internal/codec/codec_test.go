package codec_test

import (
	"bytes"
	"encoding/json"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

type member struct {
	Name   string `json:"name" trueup:"key"`
	Weight *int   `json:"weight" wire:"range=1-100"`
	Health string `json:"health" trueup:"readonly"`
}

type pool struct {
	Name    string             `json:"name" trueup:"key" wire:"name=poolname"`
	Sticky  *bool              `json:"sticky" wire:"yes"`
	Idle    time.Duration      `json:"idle" wire:"unit=1m,range=1-60"`
	Bytes   uint64             `json:"bytes" wire:"quoted"`
	Limit   *int               `json:"limit" wire:"zero=unlimited"`
	Ratio   float64            `json:"ratio"`
	Backup  *string            `json:"backup" wire:"blank=none,null"`
	Mode    string             `json:"mode" wire:"default=tcp"`
	Address netip.Addr         `json:"address"`
	Members []member           `json:"members"`
	Ports   []int              `json:"ports"`
	Labels  map[string]*string `json:"labels" trueup:"merged"`
	Primary *member            `json:"primary"`
	Created time.Time          `json:"created" trueup:"readonly" wire:"read=meta.created"`
	Local   string             `json:"local" wire:"-"`
}

func describe(t testing.TB, format *codec.Format) codec.Fields {
	format.Tag, format.Shorthands = "wire", map[string]string{"yes": "bool=YES/NO"}
	fields, err := format.FieldsOf(reflect.TypeFor[pool]())
	require.NoError(t, err)
	return fields
}

func parse(text string) (reply codec.Object, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&reply)
	return reply, err
}

func decode(t *testing.T, fields codec.Fields, text string) (p pool, err error) {
	reply, err := parse(text)
	require.NoError(t, err)
	err = fields.Decode(reply, reflect.ValueOf(&p).Elem())
	return p, err
}

func marshal(t testing.TB, body codec.Object) string {
	var text bytes.Buffer
	require.NoError(t, json.NewEncoder(&text).Encode(body))
	return text.String()
}

const wholePool = `{"poolname":"web","sticky":"NO","idle":5,"bytes":"18446744073709551615","limit":"unlimited","ratio":0.5,
	"mode":"udp","address":"192.0.2.1","members":[{"name":"a","weight":2}],"ports":[80],"labels":{"tier":""},"primary":{"name":"a"}}`

func TestRoundTrip(t *testing.T) {
	fields := describe(t, &codec.Format{})
	want := pool{
		Name: "web", Sticky: new(false), Idle: 5 * time.Minute, Bytes: 1<<64 - 1, Limit: new(0), Ratio: 0.5, Mode: "udp",
		Address: netip.MustParseAddr("192.0.2.1"), Members: []member{{Name: "a", Weight: new(2)}}, Ports: []int{80},
		Labels: map[string]*string{"tier": new("")}, Primary: &member{Name: "a"},
	}
	got, err := decode(t, fields, wholePool)
	require.NoError(t, err)
	assert.Equal(t, want, got)

	want.Local, want.Created, want.Members[0].Health = "stays here", time.Now(), "up"
	assert.JSONEq(t, wholePool, marshal(t, fields.Encode(reflect.ValueOf(want))))
}

func TestDecodeReadsPlaceholdersDefaultsAndPaths(t *testing.T) {
	got, err := decode(t, describe(t, &codec.Format{}),
		`{"backup":"NONE","limit":"","sticky":true,"ports":["80"],"members":[],"local":"x","meta":{"created":"2026-01-02T03:04:05+01:00"}}`)
	require.NoError(t, err)
	assert.Equal(t, pool{Sticky: new(true), Mode: "tcp", Ports: []int{80}, Created: time.Date(2026, 1, 2, 2, 4, 5, 0, time.UTC)}, got)
}

func TestDecodeNamesTheFieldThatDoesNotFit(t *testing.T) {
	for reply, want := range map[string]string{
		`{"idle":"soon"}`:              `idle: "soon" is not a time.Duration`,
		`{"idle":9000000000000}`:       `idle: "9000000000000" is not`,
		`{"sticky":"perhaps"}`:         `sticky: "perhaps" is not a bool`,
		`{"members":[{"weight":[1]}]}`: "members: weight: is not a int",
		`{"members":"a"}`:              `members: "a" is not`,
		`{"poolname":{}}`:              "poolname: is not a string",
	} {
		_, err := decode(t, describe(t, &codec.Format{}), reply)
		assert.ErrorContains(t, err, want)
	}
}

func TestEncodeChanges(t *testing.T) {
	before := pool{Name: "web", Backup: new("b"), Ports: []int{80}, Members: []member{{Name: "a", Health: "up"}}, Sticky: new(true)}
	after := pool{Name: "web", Members: []member{{Name: "a"}}, Labels: map[string]*string{}}
	body := describe(t, &codec.Format{}).EncodeChanges(reflect.ValueOf(before), reflect.ValueOf(after))
	assert.JSONEq(t, `{"backup":null,"ports":[],"sticky":"NO"}`, marshal(t, body))
}

func TestHooks(t *testing.T) {
	fields := describe(t, &codec.Format{
		Omit: func(f *codec.Field, v reflect.Value) bool { return f.Name != "ratio" && v.IsZero() },
		Encode: func(_ *codec.Field, v reflect.Value) (any, bool) {
			return strings.ToUpper(v.String()), v.Kind() == reflect.String
		},
		Write: func(f *codec.Field, _ reflect.Value, body codec.Object) bool {
			if f.Name == "idle" {
				body["idleunit"] = "MIN"
			}
			return false
		},
		Read: func(f *codec.Field, reply codec.Object) (any, error) {
			return codec.ObjectAt(reply, "data")[f.Wire], nil
		},
		Decode: func(f *codec.Field, raw any, v reflect.Value) (bool, error) {
			if raw != "any" {
				return false, nil
			}
			return true, f.Decode("65535", v)
		},
	})
	assert.JSONEq(t, `{"poolname":"WEB","ratio":0,"idle":1,"idleunit":"MIN"}`, marshal(t, fields.Encode(reflect.ValueOf(pool{Name: "web", Idle: time.Minute}))))
	got, err := decode(t, fields, `{"data":{"ports":["any",80]}}`)
	require.NoError(t, err)
	assert.Equal(t, pool{Ports: []int{65535, 80}}, got)
}

func TestWalkAndCheckNumber(t *testing.T) {
	var faults []string
	object := pool{Idle: 90 * time.Second, Members: []member{{Weight: new(0)}, {Weight: new(1)}}, Primary: &member{Weight: new(101)}}
	describe(t, &codec.Format{}).Walk(reflect.ValueOf(object), func(f *codec.Field, v reflect.Value) {
		if err := f.CheckNumber(v); err != nil {
			faults = append(faults, f.Path+": "+err.Error())
		}
	})
	assert.Equal(t, []string{
		"idle: 1m30s is not a multiple of 1m0s from 1m0s to 1h0m0s",
		"members.weight: 0 is not from 1 to 100",
		"primary.weight: 101 is not from 1 to 100",
	}, faults)
}

func TestABadStructIsAnError(t *testing.T) {
	field := func(t reflect.Type, tag string) reflect.Type {
		return reflect.StructOf([]reflect.StructField{{Name: "F", Type: t, Tag: reflect.StructTag(tag)}})
	}
	number := reflect.TypeFor[int]()
	for want, bad := range map[string]reflect.Type{
		"nil is not a struct":     nil,
		"int is not a struct":     number,
		`unknown word "quotes"`:   field(number, `wire:"quotes"`),
		"range needs two numbers": field(number, `wire:"range=9-1"`),
		"unit needs":              field(reflect.TypeFor[time.Duration](), `wire:"unit=0s"`),
		"bool needs two words":    field(reflect.TypeFor[*bool](), `wire:"bool=ON"`),
		"cannot be sent":          field(reflect.TypeFor[map[int]string](), ""),
	} {
		_, err := (&codec.Format{Tag: "wire"}).FieldsOf(bad)
		require.ErrorIs(t, err, reconcile.ErrInvalid, want)
		assert.ErrorContains(t, err, want)
	}
}

// Whatever decodes must encode to something that decodes to the same.
func FuzzDecode(f *testing.F) {
	f.Add(wholePool)
	f.Add(`{"members":[null,1],"labels":{"a":null},"primary":[],"meta":3}`)
	fields := describe(f, &codec.Format{})
	f.Fuzz(func(t *testing.T, text string) {
		var first pool
		reply, err := parse(text)
		if err != nil || fields.Decode(reply, reflect.ValueOf(&first).Elem()) != nil {
			return
		}
		var second pool
		require.NoError(t, fields.Decode(fields.Encode(reflect.ValueOf(first)), reflect.ValueOf(&second).Elem()))
		assert.Equal(t, first.Members == nil, second.Members == nil)
		assert.Equal(t, first.Idle, second.Idle)
	})
}
