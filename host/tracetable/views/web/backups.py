"""The backups page."""

from aiohttp import web

routes = web.RouteTableDef()
