"""The progress page."""

from aiohttp import web

routes = web.RouteTableDef()
