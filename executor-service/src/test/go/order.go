package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"reflect"
	"strings"

	"github.com/vmware/govmomi/vim25/types"
)

// The simulator takes elements in any order and skips those it does not know, where vCenter refuses the request.
// govmomi's types are generated from the WSDL, so their fields give the order, and say which elements are required.

type element struct {
	XMLName  xml.Name
	Type     string    `xml:"http://www.w3.org/2001/XMLSchema-instance type,attr"`
	Children []element `xml:",any"`
}

type field struct {
	name     string
	kind     reflect.Type
	required bool
}

func checkRequest(body []byte) error {
	var envelope element
	if err := xml.NewDecoder(bytes.NewReader(body)).Decode(&envelope); err != nil {
		return err
	}
	call := envelope.Children[len(envelope.Children)-1].Children[0]
	kind, _ := types.TypeFunc()(call.XMLName.Local)
	return checkElement(call, kind)
}

func checkElement(node element, kind reflect.Type) error {
	for kind.Kind() == reflect.Ptr || kind.Kind() == reflect.Slice {
		kind = kind.Elem()
	}
	if node.XMLName.Space != "urn:vim25" {
		return fmt.Errorf("%s is in the namespace %q", node.XMLName.Local, node.XMLName.Space)
	}
	if strings.HasPrefix(node.Type, "xsd:") {
		return nil
	}
	if node.Type != "" {
		actual, known := types.TypeFunc()(node.Type)
		if !known || (actual != kind && !(kind.Kind() == reflect.Interface && reflect.PtrTo(actual).Implements(kind))) {
			return fmt.Errorf("%s cannot be a %s", node.XMLName.Local, node.Type)
		}
		kind = actual
	} else if kind.Kind() == reflect.Interface {
		return fmt.Errorf("%s has no xsi:type", node.XMLName.Local)
	}
	rest := node.Children
	for _, expected := range fieldsOf(kind) {
		count := 0
		for ; len(rest) > 0 && rest[0].XMLName.Local == expected.name; rest = rest[1:] {
			if err := checkElement(rest[0], expected.kind); err != nil {
				return err
			}
			count++
		}
		if (count == 0 && expected.required) || (count > 1 && expected.kind.Kind() != reflect.Slice) {
			return fmt.Errorf("%s has %d of %s in their place", kind.Name(), count, expected.name)
		}
	}
	if len(rest) > 0 {
		return fmt.Errorf("unexpected %s in %s", rest[0].XMLName.Local, kind.Name())
	}
	return nil
}

func fieldsOf(kind reflect.Type) (fields []field) {
	if kind.Kind() != reflect.Struct {
		return nil
	}
	for _, member := range reflect.VisibleFields(kind) {
		tag := strings.Split(member.Tag.Get("xml"), ",")
		options := strings.Join(tag[1:], ",") + ","
		if tag[0] != "" && !strings.HasPrefix(options, "attr,") {
			required := !strings.Contains(options, "omitempty") && member.Type.Kind() != reflect.Ptr
			fields = append(fields, field{tag[0], member.Type, required})
		}
	}
	return fields
}
