<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" version="2.20">
	<CommonModule uuid="0a528d20-6609-508a-91fa-31245524f643">
		<Properties>
			<Name>Погода</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Погода</v8:content></v8:item></Synonym>
			<Global>false</Global>
			<Server>true</Server>
			<ServerCall>false</ServerCall>
		</Properties>
	</CommonModule>
</MetaDataObject>
