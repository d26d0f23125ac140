// Package site lists the pages of one site, and searches them.
//
// The site is the folder of the URL, or its whole host if fewer than 8 pages are known there. It is known by what it
// publishes: the search index of Sphinx or MkDocs, llms.txt, sitemaps, and contents and index pages. A map follows links
// only if there are none. A search reads the most promising pages four at a time, by the words that lead to them, and
// judges claims on the 8 best.
//
// It keeps to Crawl-delay, and stops at a bot check. A server keeps what it read, up to 128 MB in all and for an hour at
// most, and asks again only for robots.txt and the front page.
package site
